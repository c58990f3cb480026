-- Backtest labels: whether a player scored, per match and per finished tournament.
with outcomes as (
    select * from {{ ref('int_soccer_player_outcome') }}
),

levels as (
    select
        'match' as level,
        edition,
        player_key,
        opponent_key,
        goals,
        date as last_date
    from outcomes
    where goals is not null
    union all
    select
        'tournament' as level,
        edition,
        player_key,
        'all' as opponent_key,
        sum(goals) as goals,
        max(date) as last_date
    from outcomes
    group by edition, player_key
    -- Require known scorers for every match of the player's team.
    having count(goals) = count(*)
)

select
    levels.level,
    levels.player_key,
    levels.opponent_key,
    features.position,
    tournaments.cutoff,
    tournaments.is_held_out,
    tournaments.tournament || ' ' || tournaments.year as scope,
    (levels.goals > 0)::integer as scored,
    levels.last_date
from levels
inner join {{ ref('int_soccer_player_feature') }} as features on levels.player_key = features.player_key
inner join {{ ref('mart_soccer_tournament') }} as tournaments on levels.edition = tournaments.edition
where tournaments.is_finished and tournaments.has_forecast
