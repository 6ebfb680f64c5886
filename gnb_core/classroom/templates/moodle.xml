<?xml version="1.0" encoding="UTF-8"?>
{#- Each calculation has a category of its own, so that a quiz can draw one variant from it. #}

{%- macro category(lesson, name) %}
<question type="category">
  <category><text>$course$/top/Naive Bayes/{{ lesson.title }}/{{ name }}</text></category>
</question>
{%- endmacro %}

{%- macro html(tag, content) -%}
<{{ tag }} format="html"><text>{{ content }}</text></{{ tag }}>
{%- endmacro %}

{%- macro number(problem, value, fraction, feedback) %}
  <answer fraction="{{ fraction }}">
    <text>{{ decimal(value) }}</text>
    <tolerance>{{ decimal(problem.tolerance(value)) }}</tolerance>
    {{ html("feedback", as_html(feedback)) }}
  </answer>
{%- endmacro %}
<quiz>
{%- for lesson in lessons %}
{{- category(lesson, "Quiz") }}
{%- for question in lesson.quiz %}
<question type="multichoice">
  <name><text>{{ lesson.number }} Quiz {{ loop.index }}</text></name>
  {{ html("questiontext", as_html(question.text)) }}
  <defaultgrade>1</defaultgrade>
  <single>true</single>
  <shuffleanswers>true</shuffleanswers>
  <answernumbering>abc</answernumbering>
  {%- for text, why in question.options %}
  <answer fraction="{{ 100 if text == question.right[0] else 0 }}" format="html">
    <text>{{ as_html(text) }}</text>
    {{ html("feedback", as_html(why)) }}
  </answer>
  {%- endfor %}
</question>
{%- endfor %}
{%- for calculation, problems in lesson.calculations %}
{{- category(lesson, calculation.title) }}
{%- for problem in problems %}
<question type="numerical">
  <name><text>{{ lesson.number }} {{ calculation.title }} {{ "%03d" % loop.index }}</text></name>
  {{ html("questiontext", problem_html(problem)) }}
  {{ html("generalfeedback", as_html(calculation.method)) }}
  <defaultgrade>1</defaultgrade>
  {{- number(problem, problem.answer, 100, "Right.") }}
  {%- for message, value in problem.mistakes.items() %}
  {{- number(problem, value, 0, message) }}
  {%- endfor %}
</question>
{%- endfor %}
{%- endfor %}
{%- endfor %}
</quiz>
