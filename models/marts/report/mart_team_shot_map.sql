{{ config(materialized='by_season') }}

with team_hours as (
    select
        season,
        game_type,
        team,
        toi_seconds / 3600 as hours
    from {{ ref('mart_team_season') }}
    where strength = '5v5' and toi_seconds > 0
),

grid_cells as (
    select
        shots.season,
        shots.game_type,
        if(sides.side = 'for', shots.team, shots.opponent) as team,
        sides.side,
        (4 * floor(shots.x / 4) + 2)::integer as cell_x,
        (4 * floor(shots.y / 4 + 0.5))::integer as cell_y,
        count(*) as shots
    from {{ ref('mart_shot') }} as shots
    cross join (values ('for'), ('against')) as sides (side)
    where shots.is_5v5 and not shots.is_blocked and shots.x is not null and shots.y is not null
    group by all
),

-- A Gaussian with a standard deviation of five feet, whose weights add up to 1.
kernel as (
    select
        x_offsets.feet as dx,
        y_offsets.feet as dy,
        exp(-(dx * dx + dy * dy) / 50) as density,
        density / sum(density) over () as weight
    from generate_series(-12, 12, 4) as x_offsets (feet)
    cross join generate_series(-12, 12, 4) as y_offsets (feet)
),

smoothed as (
    select
        grid_cells.season,
        grid_cells.game_type,
        grid_cells.team,
        grid_cells.side,
        (grid_cells.cell_x + kernel.dx)::integer as x,
        (grid_cells.cell_y + kernel.dy)::integer as y,
        sum(grid_cells.shots * kernel.weight) as shots
    from grid_cells
    cross join kernel
    where x between 26 and 98 and y between -40 and 40
    group by all
),

league as (
    select
        season,
        game_type,
        side,
        x,
        y,
        sum(shots) as shots
    from smoothed
    group by all
)

select
    season,
    game_type,
    team,
    side,
    x,
    y,
    coalesce(smoothed.shots, 0) / team_hours.hours as ff60,
    ff60 - league.shots / sum(team_hours.hours) over (partition by season, game_type, side, x, y)
        as excess_ff60
from league
inner join team_hours using (season, game_type)
left join smoothed using (season, game_type, team, side, x, y)
order by all
