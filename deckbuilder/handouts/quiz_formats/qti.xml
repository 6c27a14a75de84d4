{% import "html.xml" as html with context %}
{% macro material(text) %}<material><mattext texttype="text/html">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ id }}" title="{{ title | truncate(240) }}">
    <section ident="root_section">
{% for question in questions %}
{% set answer, item = question.part.answer, id ~ "_" ~ loop.index %}
      <item ident="{{ item }}" title="{{ html.name(loop.index) }}">
        <itemmetadata>
          <qtimetadata>
            {{ field("question_type", "multiple_choice_question" if question.choices else "numerical_question") }}
            {{ field("points_possible", 1) }}
          </qtimetadata>
        </itemmetadata>
        <presentation>
          {{ material(html.question_text(question)) }}
{% if question.choices %}
          <response_lid ident="response1" rcardinality="Single">
            <render_choice>
{% for choice in question.choices %}
              <response_label ident="{{ item }}_{{ loop.index0 }}">{{ material(html.paragraphs([choice])) }}</response_label>
{% endfor %}
            </render_choice>
          </response_lid>
{% else %}
          <response_str ident="response1" rcardinality="Single">
            <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
          </response_str>
{% endif %}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          <respcondition continue="Yes">
            <conditionvar><other/></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
          </respcondition>
          <respcondition continue="No">
            <conditionvar>
{% if question.choices %}
              <varequal respident="response1">{{ item }}_{{ question.choices.index(answer.text) }}</varequal>
{% else %}
              <or>
                <varequal respident="response1">{{ html.decimal(answer.value) }}</varequal>
                <and>
                  <vargte respident="response1">{{ html.decimal(answer.value - answer.tolerance) }}</vargte>
                  <varlte respident="response1">{{ html.decimal(answer.value + answer.tolerance) }}</varlte>
                </and>
              </or>
{% endif %}
            </conditionvar>
            <setvar action="Set" varname="SCORE">100</setvar>
          </respcondition>
        </resprocessing>
        <itemfeedback ident="general_fb"><flow_mat>{{ material(html.feedback(question)) }}</flow_mat></itemfeedback>
      </item>
{% endfor %}
    </section>
  </assessment>
</questestinterop>
