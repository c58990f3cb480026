-- For each tournament, the records of the optional files that are dated before its first day.
with name_matches as (
    select * from {{ ref('int_soccer_name_match') }}
),

records as (
    select * from {{ ref('int_soccer_record') }}
)

select
    records.*,
    name_matches.edition,
    name_matches.cutoff,
    name_matches.player_key
from name_matches
inner join records on name_matches.record_id = records.record_id
where records.date < name_matches.cutoff and records.kind != 'goal'
