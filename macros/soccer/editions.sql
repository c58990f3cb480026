{#
    Select the rows of `matches` that a later edition of their file withdrew, redated or renamed.

    `matches` has the columns revision, date, home_key, away_key, score and tournament_key. A later
    file is an edition of an earlier file if it repeats more than half of the earlier file's
    matches, at least one of them with the same date and teams. Any other file only adds rows.
#}
{% macro select_superseded_matches(matches) -%}
    with files as (
        select
            revision,
            count(*) as match_count,
            min(date) as first_date,
            max(date) as last_date,
            list(distinct tournament_key) as tournament_keys
        from {{ matches }}
        group by revision
    ),

    file_pairs as (
        select
            older.revision,
            older.match_count,
            newer.revision as newer_revision,
            newer.first_date,
            newer.last_date,
            newer.tournament_keys
        from files as older
        inner join files as newer
            on older.revision < newer.revision and 2 * newer.match_count > older.match_count
    ),

    candidates as (
        select
            older.*,
            file_pairs.newer_revision,
            file_pairs.match_count,
            -- A file's scope excludes other dates, other tournaments and its last day's fixtures.
            older.date between file_pairs.first_date and file_pairs.last_date
            and (older.score is not null or older.date < file_pairs.last_date)
            and list_contains(file_pairs.tournament_keys, older.tournament_key) as is_in_scope
        from {{ matches }} as older
        inner join file_pairs on older.revision = file_pairs.revision
    ),

    absent_matches as materialized (
        select candidates.*
        from candidates
        anti join {{ matches }} as newer
            on
                candidates.newer_revision = newer.revision
                and candidates.date = newer.date
                and least(candidates.home_key, candidates.away_key)
                = least(newer.home_key, newer.away_key)
                and greatest(candidates.home_key, candidates.away_key)
                = greatest(newer.home_key, newer.away_key)
    ),

    classified_matches as (
        select
            absent.*,
            false
            {%- for same_match in [
                'absent.home_key = newer.home_key and absent.away_key = newer.away_key
                and abs(absent.date - newer.date) <= 10',
                'absent.date = newer.date and absent.home_key = newer.home_key',
                'absent.date = newer.date and absent.away_key = newer.away_key',
            ] %}
            or exists (
                select 1
                from {{ matches }} as newer
                where
                    absent.newer_revision = newer.revision
                    and {{ same_match }}
                    and (absent.score is null or absent.score = newer.score)
            )
            {%- endfor %} as is_redated_or_renamed
        from absent_matches as absent
    )

    select
        revision,
        date,
        home_key,
        away_key
    from classified_matches
    window file_pair as (partition by revision, newer_revision)
    qualify
        count(*) over file_pair < match_count
        and 2 * count(*) filter (where not is_redated_or_renamed) over file_pair < match_count
        and (is_in_scope or is_redated_or_renamed)
{%- endmacro %}

{# Whether a row of a line-up or of appearances names a starter. #}
{% macro is_soccer_starter() -%}
    coalesce(starter, start_prob >= 0.5)
{%- endmacro %}
