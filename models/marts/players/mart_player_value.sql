with player_teams as (
    select
        season,
        player_id,
        team,
        min(first_game_id) as first_game_id,
        max(position) as position,
        sum(games_played)::integer as games_played,
        sum(games_with_shifts)::integer as games_with_shifts,
        sum(toi_seconds)::integer as toi_seconds
    from {{ ref('int_player_usage') }}
    where game_type = 'regular'
    group by all
),

player_seasons as (
    select
        season,
        player_id,
        string_agg(team, ', ' order by first_game_id) as teams,
        arg_max(position, first_game_id) as position,
        sum(games_played)::integer as games_played,
        sum(games_with_shifts)::integer as games_with_shifts,
        sum(toi_seconds)::integer as toi_seconds
    from player_teams
    group by all
),

-- A traded player has one rating for all his teams, so those standard errors add linearly.
components as (
    select
        season,
        player_id,
        component,
        sum(goals) as goals,
        sum(goals_se) as goals_se,
        sum(replacement_goals) as replacement_goals
    from {{ ref('int_player_value_component') }}
    group by all
),

component_sums as (
    select
        season,
        player_id,
        {{ sum_value_components() }},
        sqrt(sum(goals_se ^ 2)) as se
    from components
    group by all
),

-- The totals are null for a skater without even-strength value, which requires shift data, and
-- for a goalie without saving value.
totals as (
    select
        * replace (
            if(coalesce(ev_offence, saving) is null, null, gaa) as gaa,
            if(coalesce(ev_offence, saving) is null, null, gar) as gar
        )
    from component_sums
),

pools as (
    select
        season,
        count(*) = 1 as is_provisional
    from {{ ref('int_season_pool') }}
    group by season
)

select
    season,
    player_id,
    players.player_name,
    player_seasons.position,
    player_seasons.teams,
    player_seasons.games_played,
    player_seasons.games_played - player_seasons.games_with_shifts as games_without_shifts,
    player_seasons.toi_seconds,
    {% for component in get_value_components() %}
        totals.{{ component }},
    {% endfor %}
    {{ select_value_intervals('totals.se', 'baseline.goals_per_win') }},
    pools.is_provisional,
    true as is_in_sample,
    {{ label_sample_size('totals.gaa is not null and player_seasons.toi_seconds >= 300 * 60') }} as evidence,
    fitted_seasons.xg_release
from player_seasons
inner join ({{ select_fitted_seasons() }}) as fitted_seasons using (season)
inner join pools using (season)
inner join {{ ref('mart_value_baseline') }} as baseline using (season)
left join totals using (season, player_id)
left join {{ ref('dim_player') }} as players using (player_id)
order by season, player_id
