{{ config(materialized='by_game') }}
{% set min_material_difference = 0.01 %}

with undecided_states as (
    select
        states.*,
        scores.probability,
        scores.if_home_swaps,
        scores.if_away_swaps
    from {{ ref('int_winprob_state') }} as states
    inner join {{ source('winprob', 'winprob_event') }} as scores using (game_id, event_id)
    where states.game_seconds < 3600 or states.lead = 0
),

players as (
    select * from {{ ref('int_game_player') }}
),

goalie_changes as (
    select
        game_id,
        true as is_home,
        moment as moment_number,
        if(event_type = 'goal', 'goal_against', 'intermission') as moment,
        game_seconds,
        lead as score_diff,
        is_home_starter_in as is_starter_in,
        probability as current_goalie_probability,
        if_home_swaps as bench_goalie_probability
    from undecided_states
    where (event_type = 'period-end' or lead < lead_before) and if_home_swaps is not null
    union all
    select
        game_id,
        false as is_home,
        moment as moment_number,
        if(event_type = 'goal', 'goal_against', 'intermission') as moment,
        game_seconds,
        -lead as score_diff,
        is_away_starter_in as is_starter_in,
        1 - probability as current_goalie_probability,
        1 - if_away_swaps as bench_goalie_probability
    from undecided_states
    where (event_type = 'period-end' or lead > lead_before) and if_away_swaps is not null
),

decisions as (
    select
        *,
        round(if(is_starter_in, current_goalie_probability, bench_goalie_probability), 6)
            as starter_win_probability,
        round(if(is_starter_in, bench_goalie_probability, current_goalie_probability), 6)
            as backup_win_probability,
        backup_win_probability - starter_win_probability as difference
    from goalie_changes
    union all by name
    select
        intervals.game_id,
        intervals.is_home,
        intervals.moment as moment_number,
        'trailing_late' as moment,
        intervals.start_seconds as game_seconds,
        -intervals.deficit as score_diff,
        pulls.best_seconds as best_pull_seconds,
        intervals.pull_seconds as actual_pull_seconds,
        pulls.best_probability,
        pulls.coach_probability,
        pulls.best_probability - pulls.coach_probability as difference
    from {{ ref('int_winprob_trailing_interval') }} as intervals
    inner join {{ source('winprob', 'winprob_pull') }} as pulls using (game_id, moment)
),

team_decisions as (
    select
        decisions.*,
        games.season,
        games.game_type,
        games.game_date,
        if(decisions.is_home, games.home_team, games.away_team) as team,
        if(decisions.is_home, games.away_team, games.home_team) as opponent,
        if(decisions.is_home, games.home_starter_id, games.away_starter_id) as starter_id,
        if(decisions.is_home, games.home_backup_id, games.away_backup_id) as backup_id,
        abs(round(decisions.difference, 6)) >= {{ min_material_difference }} as matters
    from decisions
    inner join {{ ref('int_winprob_matchup') }} as games using (game_id)
    -- Five-minute overtime has no intermission before the shootout.
    where games.is_playoff or decisions.game_seconds <= 3600
)

select
    team_decisions.game_id,
    team_decisions.season,
    team_decisions.game_type,
    team_decisions.game_date,
    team_decisions.team,
    team_decisions.opponent,
    team_decisions.is_home,
    team_decisions.moment,
    (row_number() over (
        partition by team_decisions.game_id, team_decisions.team
        order by team_decisions.moment_number, team_decisions.moment
    ))::integer as moment_number,
    team_decisions.game_seconds,
    team_decisions.score_diff::integer as score_diff,
    team_decisions.starter_id,
    starters.player_name as starter_name,
    team_decisions.backup_id,
    backups.player_name as backup_name,
    team_decisions.is_starter_in,
    team_decisions.starter_win_probability,
    team_decisions.backup_win_probability,
    team_decisions.best_pull_seconds,
    team_decisions.actual_pull_seconds,
    team_decisions.best_probability as best_pull_win_probability,
    team_decisions.coach_probability as actual_pull_win_probability,
    round(team_decisions.difference, 6) as difference,
    team_decisions.matters,
    case
        when not team_decisions.matters then 'too small to matter'
        when team_decisions.actual_pull_seconds < team_decisions.best_pull_seconds then 'pull later'
        when team_decisions.moment = 'trailing_late' then 'pull earlier'
        when team_decisions.difference > 0 then 'play the backup'
        else 'play the starter'
    end as advice
from team_decisions
left join players as starters
    on team_decisions.game_id = starters.game_id and team_decisions.starter_id = starters.player_id
left join players as backups
    on team_decisions.game_id = backups.game_id and team_decisions.backup_id = backups.player_id
order by team_decisions.game_id, team_decisions.moment_number, team_decisions.team
