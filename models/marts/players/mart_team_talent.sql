-- A traded player's value is split among his teams by his exposure with each.
with results as (
    select
        season,
        team,
        count(*)::integer as games_played,
        count_if(not has_shifts)::integer as games_without_shifts,
        sum(gf - ga)::integer as goal_difference
    from {{ ref('mart_team_game') }}
    where game_type = 'regular' and strength = 'all'
    group by all
),

component_sums as (
    select
        season,
        team,
        {{ sum_value_components() }},
        sqrt(sum(goals_se ^ 2)) as se
    from {{ ref('int_player_value_component') }}
    group by all
),

-- The totals are null for a team without even-strength value, which requires shift data.
totals as (
    select
        * replace (
            if(ev_offence is null, null, gaa) as gaa, if(ev_offence is null, null, gar) as gar
        )
    from component_sums
)

select
    results.*,
    {% for component in get_value_components() %}
        totals.{{ component }},
    {% endfor %}
    {{ select_value_intervals('totals.se', 'baseline.goals_per_win') }},
    fitted_seasons.xg_release
from results
inner join ({{ select_fitted_seasons() }}) as fitted_seasons using (season)
inner join {{ ref('mart_value_baseline') }} as baseline using (season)
left join totals using (season, team)
order by season, team
