-- Features of the player fits. Every input is dated before the tournament's first day.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

player_history as (
    select * from {{ ref('int_soccer_player_history') }}
),

optional_inputs as (
    select * from {{ ref('int_soccer_player_optional_input') }}
),

players as (
    select
        squads.edition,
        squads.cutoff,
        squads.team_key,
        squads.shirt_number,
        player_history.*,
        optional_inputs.* exclude (player_key),  -- noqa: RF02
        coalesce(squads.position, 'MF') as position,
        ln(1 + player_history.assumed_caps) as log_caps,
        ln(1 + player_history.recent_goals + player_history.recent_penalties) as log_goals,
        least(1, player_history.assumed_caps / (player_history.matches_as_adult + 8)) as career_share
    from squads
    inner join player_history on squads.player_key = player_history.player_key
    inner join optional_inputs on squads.player_key = optional_inputs.player_key
    where squads.cutoff is not null
)

select
    edition,
    cutoff,
    team_key,
    player_key,
    position,
    greatest(latest_result_date, latest_record_date) as latest_input_date,
    (position = 'GK')::integer as is_goalkeeper,
    (position = 'DF')::integer as is_defender,
    (position = 'MF')::integer as is_midfielder,
    (position = 'FW')::integer as is_forward,
    (least(greatest(age, 15), 45) - 27) / 5 as age_from_peak,
    age_from_peak ** 2 as age_from_peak_squared,
    log_caps - 3 as experience,
    exp(-assumed_caps / 5) as newcomer_score,
    least(1, assumed_caps / greatest(matches_in_two_years, 1)) as caps_proxy,
    log_caps - avg(log_caps) over team as caps_over_team,
    log_caps - avg(log_caps) over team_position as caps_over_position,
    is_goalkeeper * caps_over_position as goalkeeper_caps_over_position,
    career_share - avg(career_share) over team_position as career_share_over_position,
    is_forward * (log_goals - avg(log_goals) over team_position) as forward_goals_over_position,
    ln(count(*) over team_position / count(*) over team) + 1.3 as log_position_share,
    -- A missing shirt number is imputed with the indicator's prior probability.
    is_goalkeeper * coalesce((shirt_number = 1)::integer, 0.33) as has_shirt_number_one,
    (1 - is_goalkeeper) * coalesce((shirt_number <= 11)::integer, 0.5) as has_low_shirt_number,
    -- Conventional shirt numbers indicate roles within the four positions.
    is_defender * coalesce(shirt_number in (4, 5, 6), false)::integer as has_centre_back_number,
    is_midfielder * coalesce(shirt_number in (4, 5, 6), false)::integer as has_holding_number,
    is_midfielder * coalesce(shirt_number in (7, 9, 10, 11), false)::integer
        as has_attacking_number,
    coalesce(exp(-years_since_goal / 1.5), 0) as goal_recency,
    (timeline_share is not null)::integer as has_timeline,
    if(timeline_share is null, 0, least(timeline_share, 1) - 0.5) as timeline_over_half,
    -- The squad's mean caps minus the tournament's, in tens. 0 for a squad of under 11 players.
    if(count(*) over team < 11, 0, avg(assumed_caps) over team - avg(assumed_caps) over field) / 10
        as squad_caps_over_field,
    recent_goals,
    recent_penalties,
    team_goals_while_playing,
    -- xG as a share of an average team's 1.3 non-penalty goals, weighted by its sample of minutes.
    coalesce(npxg_per_90 / 1.3, 0) as xg_share,
    coalesce(npxg_minutes / (npxg_minutes + 600), 0) as xg_weight
from players
window
    field as (partition by edition),
    team as (partition by edition, team_key),
    team_position as (partition by edition, team_key, position)
