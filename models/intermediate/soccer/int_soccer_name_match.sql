-- Matches each record's player name to a squad player, separately for each tournament.
with squads as (
    select * from {{ ref('int_soccer_squad') }}
),

records as (
    select * from {{ ref('int_soccer_record') }}
    where player is not null and is_own_goal is not true
),

teams as (
    select * from {{ ref('int_soccer_team_name') }}
),

user_aliases as (
    select * from {{ ref('stg_soccer__alias') }}
),

aliases as (
    select
        teams.team_key,
        user_aliases.name,
        {{ normalize_name('user_aliases.alias') }} as alias_key,
        coalesce(user_aliases.from_date, date '0001-01-01') as from_date,
        coalesce(user_aliases.to_date, date '2200-01-01') as last_date
    from user_aliases
    inner join teams
        on
            user_aliases.team = teams.spelling
            and coalesce(user_aliases.to_date, date '2200-01-01') = teams.date
    qualify
        user_aliases.revision
        = max(user_aliases.revision) over (partition by teams.team_key, alias_key)
),

squad_teams as (
    select distinct
        edition,
        team_key,
        cutoff,
        last_day
    from squads
),

mentions as (
    select
        squad_teams.edition,
        squad_teams.cutoff,
        records.record_id,
        records.kind,
        records.date,
        records.team_key,
        records.player as spelling,
        aliases.alias_key is not null as is_aliased,
        if(is_aliased, aliases.name, records.player) as name,
        -- A record from the tournament itself must belong to a squad player. Earlier ones need not.
        records.date >= squad_teams.cutoff
        and records.kind in ('goal', 'appearance', 'confirmed_lineup') as is_in_squad
    from squad_teams
    inner join records
        on
            squad_teams.team_key = records.team_key
            and records.date between squad_teams.cutoff - {{ get_soccer_max_age_days('records.kind') }}
            and if(records.kind = 'timeline', make_date(year(squad_teams.cutoff), 12, 31), squad_teams.last_day)
    left join aliases
        on
            records.team_key = aliases.team_key
            and {{ normalize_name('records.player') }} = aliases.alias_key
            and records.date between aliases.from_date and aliases.last_date
    qualify row_number() over (
        partition by squad_teams.edition, records.record_id
        order by aliases.from_date desc, aliases.name asc
    ) = 1
),

distinct_names as (
    select
        edition,
        team_key,
        name,
        {{ tokenize_name('name') }} as words,
        {{ list_name_rotations('words') }} as name_rotations
    from mentions
    group by edition, team_key, name
),

name_similarities as (
    select
        distinct_names.edition,
        distinct_names.team_key,
        distinct_names.name,
        squads.player_key,
        squads.player,
        squads.birth_date,
        {{ compute_name_match_tier('distinct_names', 'squads') }} as match_tier
    from distinct_names
    inner join squads on distinct_names.edition = squads.edition and distinct_names.team_key = squads.team_key
    where match_tier is not null
),

-- Names that belonged to a different player, by birth date, in an earlier squad.
namesakes as (
    select
        name_similarities.player_key,
        name_similarities.name,
        max(earlier.last_day) + 365 as active_until
    from name_similarities
    inner join distinct_names using (edition, team_key, name)
    inner join squads on name_similarities.player_key = squads.player_key
    inner join squads as earlier
        on
            name_similarities.team_key = earlier.team_key
            and squads.cutoff > earlier.cutoff
            and list_has_any(distinct_names.name_rotations, earlier.name_rotations)
            and abs(squads.birth_date - earlier.birth_date) > 400
    group by all
),

candidates as (
    select
        mentions.edition,
        mentions.record_id,
        name_similarities.player_key,
        name_similarities.player,
        name_similarities.match_tier,
        coalesce(
            mentions.date <= namesakes.active_until
            and not (mentions.is_aliased or mentions.is_in_squad), false
        ) as has_namesake
    from mentions
    inner join name_similarities using (edition, team_key, name)
    left join namesakes using (player_key, name)
    where
        coalesce(mentions.date >= name_similarities.birth_date + interval 15 year, true)
        and not (has_namesake and name_similarities.match_tier > 2)
    qualify
        name_similarities.match_tier <= min(if(name_similarities.match_tier <= 2, name_similarities.match_tier, 4))
            over (partition by mentions.edition, mentions.record_id)
)

select
    mentions.* exclude (name, is_aliased),  -- noqa: RF02
    case
        when mentions.name is null then 'ruled_out'
        when count(candidates.player_key) = 0 then 'unmatched'
        when count(candidates.player_key) > 1 or bool_or(candidates.has_namesake) then 'ambiguous'
        when min(candidates.match_tier) <= 2 then 'matched'
        when mentions.is_aliased then 'unmatched'
        when min(candidates.match_tier) = 3 or mentions.is_in_squad then 'assumed'
        else 'unmatched'
    end as status,
    if(status in ('matched', 'assumed'), min(candidates.player_key), null) as player_key,
    string_agg(candidates.player, '; ' order by candidates.player) as candidates
from mentions
left join candidates using (edition, record_id)
group by
    mentions.edition, mentions.cutoff, mentions.record_id, mentions.kind, mentions.date,
    mentions.team_key, mentions.spelling, mentions.name, mentions.is_aliased, mentions.is_in_squad
