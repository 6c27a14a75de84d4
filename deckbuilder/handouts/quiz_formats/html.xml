{# Both platforms show HTML, which their files hold as text. So users' text is escaped twice. #}
{% macro as_text() %}{{ caller() | inert | forceescape }}{% endmacro %}

{% macro paragraphs(texts) %}{% call as_text() %}{% for text in texts %}<p>{{ text }}</p>{% endfor %}{% endcall %}{% endmacro %}

{% macro question_text(question) %}
{% set table, answer = question.part.table, question.part.answer %}
{% call as_text() %}
<p>{{ question.part.text }}</p>
{% if table %}
<table border="1" cellpadding="6" style="border-collapse: collapse">
<thead><tr>{% for heading in table.header %}<th scope="col">{{ heading }}</th>{% endfor %}</tr></thead>
<tbody>
{% for row in table.rows %}
<tr><th scope="row" style="text-align: left">{{ row[0] }}</th>{% for cell in row[1:] %}<td style="text-align: right">{{ cell }}</td>{% endfor %}</tr>
{% endfor %}
</tbody>
</table>
{% endif %}
{% if not question.choices %}
<p>{% if answer.unit %}{{ words.unit.replace("{unit}", answer.unit) }} {% endif %}{{ words.approximate if answer.tolerance else words.exact }} {{ words.number_only }}</p>
{% endif %}
{% endcall %}
{% endmacro %}

{% macro feedback(question) %}{{ paragraphs([words.from_worksheet, question.source.text, question.source.answer]) }}{% endmacro %}

{% macro name(number) %}{{ words.question.replace("{number}", "%02d" % number) }}{% endmacro %}

{% macro decimal(value) %}{{ "{:f}".format(value.normalize()) }}{% endmacro %}
