-- Each player's value in goals to each team in a regular season, by component: his pooled rating
-- times his exposure. The components measure disjoint things (rates of xG, conversion of xG and
-- penalties), so they can be summed.
with usage as (
    select
        season,
        team,
        player_id,
        if(max(position) in ('D', 'G'), max(position), 'F') as position_group,
        sum(toi_seconds)::integer as toi_seconds,
        sum(ev_seconds)::integer as ev_seconds,
        sum(pp_seconds)::integer as pp_seconds,
        sum(sh_seconds)::integer as sh_seconds,
        sum(goals_per_log_odds) as goals_per_log_odds
    from {{ ref('int_player_usage') }}
    where game_type = 'regular'
    group by all
),

depth_chart as (
    select
        *,
        rank() over (
            partition by season, team, position_group order by coalesce(ev_seconds, toi_seconds) desc
        ) > case position_group when 'F' then 13 when 'D' then 7 else 2 end as is_replacement_level,
        rank() over (partition by season, team order by pp_seconds desc) as pp_rank,
        rank() over (partition by season, team order by sh_seconds desc) as sh_rank
    from usage
),

exposures as (
    {% for component, exposure, is_replacement in [
        ('ev_offence', 'ev_seconds / 3600', 'is_replacement_level'),
        ('ev_defence', 'ev_seconds / 3600', 'is_replacement_level'),
        ('power_play', 'pp_seconds / 3600', 'pp_rank > 11'),
        ('penalty_kill', 'sh_seconds / 3600', 'sh_rank > 9'),
        ('finishing', 'goals_per_log_odds', 'is_replacement_level'),
        ('penalties', 'toi_seconds / 3600', 'is_replacement_level'),
    ] %}
        select
            season,
            team,
            player_id,
            position_group,
            '{{ component }}' as component,
            {{ exposure }} as exposure,
            {{ is_replacement }} as is_replacement
        from depth_chart
        where position_group != 'G' and exposure is not null
        union all
    {% endfor %}
    select
        season,
        team,
        player_id,
        position_group,
        'saving' as component,
        goals_per_log_odds as exposure,
        is_replacement_level as is_replacement
    from depth_chart
    where position_group = 'G' and exposure is not null
),

ratings as (
    select
        season,
        player_id,
        case strength
            when '5v5' then if(side = 'offence', 'ev_offence', 'ev_defence')
            else if(side = 'offence', 'power_play', 'penalty_kill')
        end as component,
        xg as rating,
        xg_se as se
    from {{ source('players', 'rapm_rating') }}
    union all
    select
        season,
        player_id,
        component,
        rating,
        se
    from {{ ref('mart_player_skill') }}
    union all
    select
        season,
        penalties.player_id,
        'penalties' as component,
        (penalties.drawn + penalties.taken) * baseline.goals_per_penalty as rating,
        sqrt(penalties.drawn_se ^ 2 + penalties.taken_se ^ 2) * baseline.goals_per_penalty as se
    from {{ source('players', 'penalty_rating') }} as penalties
    inner join {{ ref('mart_value_baseline') }} as baseline using (season)
),

-- Zero exposure gives 0 goals, unless the season has no rating at all for the component.
component_values as (
    select
        exposures.*,
        if(exposures.exposure = 0, 0, ratings.rating * exposures.exposure) as goals,
        if(exposures.exposure = 0, 0, ratings.se * exposures.exposure) as goals_se
    from exposures
    left join ratings using (season, player_id, component)
    qualify count(ratings.rating) over (partition by season, component) > 0 and goals is not null
),

-- A pool with no replacement-level player has no row here, and defaults to average (0) below.
replacement_ratings as (
    select
        pool.season,
        component_values.position_group,
        component_values.component,
        sum(component_values.goals) / sum(component_values.exposure) as replacement_rating
    from component_values
    inner join {{ ref('int_season_pool') }} as pool on component_values.season = pool.member_season
    where component_values.is_replacement and component_values.exposure > 0
    group by all
)

select
    component_values.*,
    component_values.exposure * coalesce(replacement_ratings.replacement_rating, 0)
        as replacement_goals
from component_values
left join replacement_ratings using (season, position_group, component)
