<?xml version="1.0" encoding="UTF-8"?>
{#- One lesson as a QTI 1.2 quiz. Each calculation is a group, from which Canvas picks one. #}
{%- set quiz = bank ~ "_" ~ lesson.number %}

{%- macro html(content) -%}
<material><mattext texttype="text/html">{{ content }}</mattext></material>
{%- endmacro %}

{%- macro metadata(type) -%}
<itemmetadata><qtimetadata>
    <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ type }}</fieldentry></qtimetadatafield>
    <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield>
  </qtimetadata></itemmetadata>
{%- endmacro %}

{%- macro show(name) -%}
<respcondition continue="Yes">
      <conditionvar>{{ caller() }}</conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="{{ name }}_fb"/>
    </respcondition>
{%- endmacro %}

{%- macro full_marks() -%}
<respcondition continue="No">
      <conditionvar>{{ caller() }}</conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
{%- endmacro %}

{%- macro feedback(name, content) -%}
<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ html(content) }}</flow_mat></itemfeedback>
{%- endmacro %}

{%- set outcomes %}<outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>{% endset %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="Naive Bayes {{ lesson.title }}">
<section ident="root_section">
{%- for question in lesson.quiz %}
<item ident="{{ quiz }}_q{{ loop.index }}" title="Quiz {{ loop.index }}">
  {{ metadata("multiple_choice_question") }}
  <presentation>
    {{ html(as_html(question.text)) }}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {%- for text, _ in question.options %}
      <response_label ident="{{ loop.index }}">{{ html(as_html(text)) }}</response_label>
      {%- endfor %}
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    {{ outcomes }}
    {%- for place in range(1, question.options | length + 1) %}
    {% call show(place) %}<varequal respident="response1">{{ place }}</varequal>{% endcall %}
    {%- endfor %}
    {% call full_marks() %}<varequal respident="response1">{{ question.options.index(question.right) + 1 }}</varequal>{% endcall %}
  </resprocessing>
  {%- for _, why in question.options %}
  {{ feedback(loop.index, as_html(why)) }}
  {%- endfor %}
</item>
{%- endfor %}
{%- for calculation, problems in lesson.calculations %}
{%- set group = quiz ~ "_c" ~ loop.index %}
<section ident="{{ group }}" title="{{ calculation.title }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>1</points_per_item></selection_extension>
</selection></selection_ordering>
{%- for problem in problems %}
{%- set margin = problem.tolerance(problem.answer) %}
<item ident="{{ group }}_{{ loop.index }}" title="{{ calculation.title }} {{ loop.index }}">
  {{ metadata("numerical_question") }}
  <presentation>
    {{ html(problem_html(problem)) }}
    <response_str ident="response1" rcardinality="Single">
      <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
    </response_str>
  </presentation>
  <resprocessing>
    {{ outcomes }}
    {% call full_marks() %}<or>
        <varequal respident="response1">{{ decimal(problem.answer) }}</varequal>
        <and>
          <vargte respident="response1">{{ decimal(problem.answer - margin) }}</vargte>
          <varlte respident="response1">{{ decimal(problem.answer + margin) }}</varlte>
        </and>
      </or>{% endcall %}
    {% call show("general_incorrect") %}<other/>{% endcall %}
  </resprocessing>
  {#- Canvas takes every listed number as right, so the wrong ones share one comment. #}
  {%- set advice = ["<p>" ~ as_html(calculation.method) ~ "</p>"] %}
  {%- for message, value in problem.mistakes.items() %}
  {%- set _ = advice.append("<p>If you got about " ~ decimal(value) ~ ": " ~ as_html(message) ~ "</p>") %}
  {%- endfor %}
  {{ feedback("general_incorrect", advice | join) }}
</item>
{%- endfor %}
</section>
{%- endfor %}
</section>
</assessment>
</questestinterop>
