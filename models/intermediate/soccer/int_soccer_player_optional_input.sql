-- Each squad player's values from the optional files before the cutoff, or their proxies.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

prior_records as (
    select * from {{ ref('int_soccer_record_before_cutoff') }}
),

timelines as (
    select * from {{ ref('int_soccer_player_timeline') }}
),

roles as (
    select * from {{ ref('int_soccer_player_role') }}
),

latest as (
    select
        player_key,
        max(date) as latest_record_date,
        arg_max(npxg_per_90, (date, revision)) filter (where kind = 'npxg') as npxg_per_90,
        arg_max(coalesce(minutes, 1800), (date, revision)) filter (where kind = 'npxg')
            as npxg_minutes
    from prior_records
    group by all
),

-- A report with no return date holds for the whole tournament, unless it is two months old.
injuries as (
    select
        player_key,
        coalesce(
            availability,
            case status
                when 'out' then 0
                when 'doubtful' then 0.25
                when 'questionable' then 0.5
                when 'probable' then 0.75
                when 'fit' then 1
            end
        ) as injured_availability,
        coalesce(return_date, if(cutoff - date <= 60, cutoff + 365, cutoff)) as injured_until
    from prior_records
    where kind = 'injury'
    qualify row_number() over (partition by player_key order by date desc, revision desc) = 1
)

select
    squads.player_key,
    latest.* exclude (player_key),
    timelines.* exclude (player_key),
    roles.* exclude (player_key),
    injuries.* exclude (player_key)
from squads
left join latest using (player_key)
left join timelines using (player_key)
left join roles using (player_key)
left join injuries using (player_key)
