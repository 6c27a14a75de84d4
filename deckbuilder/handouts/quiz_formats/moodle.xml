{% import "html.xml" as html with context %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
{# Moodle reads a single slash as the start of a subcategory, and strips what looks like a tag from the name. #}
    <category><text>$course$/top/{{ title.replace("/", "//").replace("<", "‹").replace(">", "›") | truncate(240) }}</text></category>
  </question>
{% for question in questions %}
{% set answer = question.part.answer %}
  <question type="{{ 'multichoice' if question.choices else 'numerical' }}">
    <name><text>{{ html.name(loop.index) }}</text></name>
    <questiontext format="html"><text>{{ html.question_text(question) }}</text></questiontext>
    <generalfeedback format="html"><text>{{ html.feedback(question) }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
{% if question.choices %}
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
{% for choice in question.choices %}
    <answer fraction="{{ 100 if choice == answer.text else 0 }}" format="html"><text>{{ html.paragraphs([choice]) }}</text></answer>
{% endfor %}
{% else %}
    <answer fraction="100"><text>{{ html.decimal(answer.value) }}</text><tolerance>{{ html.decimal(answer.tolerance) }}</tolerance></answer>
{% endif %}
  </question>
{% endfor %}
</quiz>
