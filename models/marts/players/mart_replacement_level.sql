select
    season,
    component_values.position_group as position,
    component_values.component,
    count_if(component_values.is_replacement and component_values.exposure > 0)::integer
        as players,
    sum(component_values.replacement_goals) / nullif(sum(component_values.exposure), 0) as rating,
    fitted_seasons.xg_release
from {{ ref('int_player_value_component') }} as component_values
inner join ({{ select_fitted_seasons() }}) as fitted_seasons using (season)
group by all
order by all
