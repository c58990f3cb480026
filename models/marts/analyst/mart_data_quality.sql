{{ config(materialized='by_game') }}

with faults as (
    select * from {{ ref('int_quality_issue_event') }}
    union all
    select * from {{ ref('int_quality_issue_shift') }}
    union all
    select * from {{ ref('int_quality_issue_total') }}
)

select
    game_id,
    games.season,
    games.game_date,
    fault,
    issue_types.severity,
    faults.occurrences::integer as occurrences,
    concat(
        issue_types.meaning,
        ' (' || nullif(concat_ws(
            ', such as ', nullif(faults.occurrences, 1) || ' times', faults.evidence
        ), '') || ')',
        '.'
    ) as detail
from faults
inner join {{ ref('dim_game') }} as games using (game_id)
left join {{ ref('data_quality_issue_type') }} as issue_types using (fault)
order by game_id, fault
