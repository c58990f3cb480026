{# A name without letter case, accents or punctuation, as a list of words. Hyphens stay. #}
{% macro tokenize_name(name) -%}
    {%- set normalized = namespace(sql='strip_accents(lower(' ~ name ~ '))') -%}
    {%- for letter, replacement in [
        ('ß', 'ss'), ('æ', 'ae'), ('œ', 'oe'), ('þ', 'th'), ('đ', 'dj'), ('&', ' and ')
    ] -%}
        {%- set normalized.sql = "replace(" ~ normalized.sql ~ ", '" ~ letter ~ "', '" ~ plain ~ "')" -%}
    {%- endfor -%}
    regexp_extract_all(
        translate({{ normalized.sql }}, 'øłıðħ‐‑–—''’‘`ʻʼ', 'olidh----'), '[\pL\pN][\pL\pN-]*'
    )
{%- endmacro %}

{# The join key of a team or tournament `name`: its tokens, concatenated without hyphens. #}
{% macro normalize_name(name) -%}
    replace(array_to_string({{ tokenize_name(name) }}, ''), '-', '')
{%- endmacro %}

{#
    Every cyclic rotation of the list `words`, concatenated. Two names match when their lists
    intersect. Unlike sorting, rotation distinguishes Lee Young-jin from Lee Jin-young.
#}
{% macro list_name_rotations(words) -%}
    list_transform(
        list_transform(
            range(len({{ words }})), lambda shift: {{ words }}[shift + 1:] || {{ words }}[:shift]
        ),
        lambda rotation: replace(array_to_string(rotation, ''), '-', '')
    )
{%- endmacro %}

{#
    The match tier of the names in the relations `record` and `squad`, or null for no match.
    1: identical. 2: equal after normalization and rotation. 3: one has extra middle names.
    4: one shared word, an initial, or an edit distance of at most 2.
#}
{% macro compute_name_match_tier(record, squad) -%}
    {%- set record_words, squad_words = record ~ '.words', squad ~ '.words' -%}
    case
        when {{ record }}.name = {{ squad }}.player then 1
        when list_has_any({{ record }}.name_rotations, {{ squad }}.name_rotations) then 2
        when len({{ record_words }}) = 0 or len({{ squad_words }}) = 0 then null
        when list_has_all({{ record_words }}, {{ squad_words }}) or list_has_all({{ squad_words }}, {{ record_words }})
            then if(
                least(len({{ record_words }}), len({{ squad_words }})) > 1
                and not list_has_any({{ record_words }}[-1:] || {{ squad_words }}[-1:], ['jr', 'junior', 'sr']), 3, 4
            )
        when
            {{ record_words }}[-1] = {{ squad_words }}[-1] and {{ record_words }}[1][1] = {{ squad_words }}[1][1]
            and least(len({{ record_words }}[1]), len({{ squad_words }}[1])) = 1
            then 4
        when
            len({{ record_words }}) = 1
            or abs(len({{ record }}.name_rotations[1]) - len({{ squad }}.name_rotations[1])) > 2
            then null
        when levenshtein({{ record }}.name_rotations[1], {{ squad }}.name_rotations[1]) <= 2 then 4
    end
{%- endmacro %}
