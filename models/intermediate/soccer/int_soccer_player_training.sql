-- Training rows of the player fits: pre-tournament features with the outcome of each match.
with features as (
    select * from {{ ref('int_soccer_player_feature') }}
),

outcomes as (
    select * from {{ ref('int_soccer_player_outcome') }}
)

select
    features.*,
    outcomes.date,
    outcomes.opponent_key,
    outcomes.goals,
    outcomes.penalty_goals,
    outcomes.started,
    outcomes.minutes
from features
inner join outcomes on features.player_key = outcomes.player_key
