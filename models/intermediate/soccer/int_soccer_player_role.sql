-- Whether a player is expected to start: from the team's latest predicted line-up or, as a proxy
-- for the backtest, from starts in the last 45 days of the team's appearances.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

prior_records as (
    select * from {{ ref('int_soccer_record_before_cutoff') }}
),

predicted_rows as (
    select
        *,
        count(*) filter (where {{ is_soccer_starter() }}) over (partition by edition, team_key, date)
        >= 11 as is_complete_lineup
    from prior_records
    where kind = 'predicted_lineup'
),

-- The latest complete line-up, with each player's later updates merged into it.
lineups as (
    select *
    from predicted_rows
    qualify
        date >= max(if(is_complete_lineup, date, date '0001-01-01')) over (
            partition by edition, team_key
        )
        and rank() over (partition by edition, team_key, player_key order by date desc, revision desc)
        = 1
),

-- Each rank above the position's mean adds 0.5 to the log odds of `base_probability`.
predictions as (
    select
        lineups.player_key,
        {{ is_soccer_starter() }} as is_starter,
        avg(lineups.rank_in_position) over (
            partition by squads.edition, squads.team_key, squads.position, is_starter
        ) - lineups.rank_in_position as rank_advantage,
        if(is_starter, 0.85, 0.10) as base_probability,
        coalesce(
            lineups.start_prob,
            base_probability / (base_probability + (1 - base_probability) * exp(-rank_advantage / 2)),
            base_probability
        ) as start_prob
    from lineups
    inner join squads on lineups.player_key = squads.player_key
    where is_starter is not null
    qualify row_number() over (partition by lineups.player_key order by lineups.player) = 1
),

appearances as (
    select prior_records.*
    from prior_records
    anti join lineups using (edition, team_key)
    where prior_records.kind = 'appearance'
    qualify
        max(prior_records.date) over (partition by prior_records.edition, prior_records.team_key)
        - prior_records.date <= 45
),

recent_starts as (
    select
        player_key,
        2 * count(*) filter (where starter) over (partition by player_key)
        >= count(distinct date) over (partition by edition, team_key) as is_starter
    from appearances
    qualify row_number() over (partition by player_key) = 1
)

select
    player_key,
    predictions.is_starter as is_predicted_starter,
    predictions.start_prob as predicted_start_prob,
    recent_starts.is_starter as was_recent_starter
from predictions
full outer join recent_starts using (player_key)
where player_key is not null
