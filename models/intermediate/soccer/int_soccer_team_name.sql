-- Resolves each spelling and date to a team: by user alias, then former name or common variant.
with mentions as (
    select
        unnest([home_team, away_team]) as spelling,
        date
    from {{ ref('stg_soccer__result') }}
    union
    select
        unnest([team, home_team, away_team]) as spelling,
        date
    from {{ ref('int_soccer_record_revision') }}
    union
    select
        team as spelling,
        make_date(year, 6, 1) as date
    from {{ ref('stg_soccer__squad') }}
    union
    select
        team as spelling,
        coalesce(to_date, date '2200-01-01') as date
    from {{ ref('stg_soccer__alias') }}
),

spellings as (
    select
        spelling,
        {{ normalize_name('spelling') }} as spelling_key
    from (select distinct mentions.spelling from mentions)
    where spelling is not null
),

aliases as (
    select
        {{ normalize_name('alias') }} as spelling_key,
        {{ normalize_name('coalesce(name, alias)') }} as team_key,
        coalesce(from_date, date '0001-01-01') as from_date,
        coalesce(to_date, date '9999-01-01') as to_date
    from {{ ref('stg_soccer__alias') }}
    where team is null
    qualify revision = max(revision) over (partition by spelling_key)
),

former_names as (
    select
        {{ normalize_name('former_name') }} as spelling_key,
        {{ normalize_name('current_name') }} as team_key,
        coalesce(start_date, date '0001-01-01') as from_date,
        coalesce(end_date, date '9999-01-01') as to_date,
        revision
    from {{ ref('stg_soccer__former_name') }}
    qualify revision = max(revision) over (partition by spelling_key)
    union all
    select
        {{ normalize_name('spelling') }} as spelling_key,
        {{ normalize_name('team') }} as team_key,
        coalesce(from_date, date '0001-01-01') as from_date,
        coalesce(to_date, date '9999-01-01') as to_date,
        0 as revision
    from {{ ref('soccer_team_spelling') }}
),

aliased as (
    select
        mentions.spelling,
        mentions.date,
        coalesce(min(aliases.team_key), min(spellings.spelling_key)) as team_key
    from mentions
    inner join spellings on mentions.spelling = spellings.spelling
    left join aliases
        on
            spellings.spelling_key = aliases.spelling_key
            and mentions.date between aliases.from_date and aliases.to_date
    group by all
)

-- A former name still resolves after `to_date`. Its dates only choose between several teams.
select
    aliased.spelling,
    aliased.date,
    coalesce(former_names.team_key, aliased.team_key) as team_key
from aliased
left join former_names
    on aliased.team_key = former_names.spelling_key and aliased.date >= former_names.from_date
qualify row_number() over (
    partition by aliased.spelling, aliased.date
    order by aliased.date > former_names.to_date, -former_names.revision, former_names.team_key
) = 1
