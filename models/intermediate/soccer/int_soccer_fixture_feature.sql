-- The team-level features of each tournament match, one row per team. `goals` is the label.
with fixtures as (
    select * from {{ ref('int_soccer_fixture') }}
),

squad_caps as (
    select
        edition,
        team_key,
        max(squad_caps_over_field) as caps_over_field
    from {{ ref('int_soccer_player_feature') }}
    group by edition, team_key
)

select
    fixtures.edition,
    fixtures.team_key,
    fixtures.opponent_key,
    fixtures.date,
    fixtures.venue,
    fixtures.group_number,
    fixtures.is_group_match,
    fixtures.goals,
    -- The difference in mean caps per player, in tens. Null if either team has no squad.
    team_caps.caps_over_field - opponent_caps.caps_over_field as caps_lead
from fixtures
left join squad_caps as team_caps
    on fixtures.edition = team_caps.edition and fixtures.team_key = team_caps.team_key
left join squad_caps as opponent_caps
    on fixtures.edition = opponent_caps.edition and fixtures.opponent_key = opponent_caps.team_key
