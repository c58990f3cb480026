-- Each dressed skater's 5v5 results in the two years before the game date, shrunk toward average.
{% set prior_attempts, goals_per_attempt = 400, 0.042 %}

with prior_totals as (
    select
        game_id,
        player_id,
        {% for column in ['cf', 'ca', 'gf', 'ga', 'off_cf', 'off_ca'] %}
            coalesce(sum({{ column }}::double) over prior_dates, 0)
                as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('int_game_player') }}
    inner join {{ ref('dim_game') }} using (game_id)
    left join {{ ref('int_on_ice_attempts') }} using (game_id, player_id)
    window prior_dates as (
        partition by player_id order by game_date
        range between interval 2 year preceding and interval 1 day preceding
    )
)

select
    game_id,
    player_id,
    (cf - ca) / (cf + ca + {{ prior_attempts }}) as attempt_edge,
    attempt_edge - (off_cf - off_ca) / (off_cf + off_ca + {{ prior_attempts }}) as wowy_edge,
    (gf - {{ goals_per_attempt }} * cf) / (cf + {{ prior_attempts }}) as finishing_for,
    (ga - {{ goals_per_attempt }} * ca) / (ca + {{ prior_attempts }}) as finishing_against
from prior_totals
