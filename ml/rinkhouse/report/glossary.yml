# The label, format and help text of each column that the report displays.
#   format: a key of NAMED_FORMATS in assets/format.js (default `text`), or a count of decimal places
#     with the optional prefixes "+" (always show the sign) and "%" (show as a percentage).
#   tint: [neutral value, offset from it that gets the strongest "good" colour].
#   help: required for a number unless a mart has a description for a column of the same name.
columns:
  # Identifiers, names and dates
  player: {label: Player, format: player}
  players: {label: Players, format: players}
  teammate: {label: Teammate, format: player}
  shooter: {label: Shooter, format: player}
  scorer: {label: Scorer, format: player}
  assisted_by: {label: Assists, format: players}
  starter: {label: Starter, format: player}
  backup: {label: Backup, format: player}
  away_goalie: {label: Likely away goalie, format: player}
  home_goalie: {label: Likely home goalie, format: player}
  team: {label: Team, format: team}
  club: {label: Team, format: club}
  teams: {label: Teams, format: team}
  opponent: {label: Opponent, format: team}
  away_team: {label: Away, format: team}
  home_team: {label: Home, format: team}
  team_name: {label: Team}
  away_name: {label: Away}
  home_name: {label: Home}
  position: {label: Pos}
  position_name: {label: Position, format: word}
  row_season: {label: Season, format: season}
  game: {label: Game, format: game}
  date: {label: Date}
  arena: {label: Arena}
  venue: {label: Venue, format: word}
  stage: {label: Stage, format: word}
  situation: {label: Strength, format: word}
  manpower: {label: Strength}
  time: {label: Time, format: clock}
  mark: {label: Play}
  metric: {label: Part, format: word}

  # Results
  games_played: {label: GP, format: "0"}
  games: {label: Games, format: "0"}
  game_number: {label: Game, format: "0"}
  minutes: {label: Min, format: "0", help: Minutes on the ice.}
  toi: {label: TOI, format: duration, help: Time on ice.}
  wins: {label: W, format: "0"}
  losses: {label: L, format: "0"}
  ot_losses: {label: OTL, format: "0"}
  standings_points: {label: Points, format: "0", help: "Standings points: 2 for a win and 1 for an overtime loss."}
  away_score: {label: G, format: "0", help: "Goals, with one for winning a shootout."}
  home_score: {label: G, format: "0", help: "Goals, with one for winning a shootout."}
  away_xg: {label: Away xG, format: "2", help: &xg "Expected goals: each shot's chance of scoring, for an average shooter and goalie, added up."}
  home_xg: {label: Home xG, format: "2", help: *xg}
  home_xgf_pct: {label: Home xG%, format: "0", tint: [50, 30], help: The home team's share of expected goals.}
  away_shots: {label: Away shots, format: "0", help: Shots on goal.}
  home_shots: {label: Home shots, format: "0", help: Shots on goal.}
  ending: {label: Ended, format: word}
  result: {label: Result}
  score: {label: Score}
  power_plays: {label: PP, help: Power-play goals and power plays.}
  pp_pct: {label: PP%, format: "1"}
  pk_pct: {label: PK%, format: "1"}

  # Individual skater statistics
  goals: {label: G, format: "0"}
  assists: {label: A, format: "0"}
  points: {label: P, format: "0"}
  primary_points: {label: P1, format: "0"}
  shots_on_goal: {label: Shots, format: "0"}
  shooting_pct: {label: Sh%, format: "1"}
  xg: {label: xG, format: "2", help: The chance that an average shooter scores this shot on an average goalie.}
  cumulative_xg: {label: xG so far, format: "2", help: *xg}
  ixg: {label: ixG, format: "1", help: &ixg "Individual expected goals: how many goals an average shooter would score from his shots."}
  game_ixg: {label: ixG, format: "2", help: *ixg}
  goals_above_expected: {label: G − xG, format: "+1", tint: [0, 25]}
  goals60: {label: G/60, format: "2"}
  points60: {label: P/60, format: "2"}
  primary_points60: {label: P1/60, format: "2"}
  icf60: {label: iCF/60, format: "1"}
  ixg60: {label: ixG/60, format: "2"}
  hits: {label: Hits, format: "0"}
  blocks: {label: Blocks, format: "0"}
  takeaways: {label: Takeaways, format: "0"}
  giveaways: {label: Giveaways, format: "0"}
  penalties_drawn: {label: Drawn, format: "0"}
  penalties_taken: {label: Taken, format: "0"}
  faceoff_pct: {label: FO%, format: "1"}

  # On-ice statistics of skaters, lines and teams
  gf: {label: GF, format: "0", help: "Goals for, without shootouts."}
  ga: {label: GA, format: "0", help: "Goals against, without shootouts."}
  sf: {label: Shots, format: "0", help: Shots on goal.}
  cf: {label: Attempts, format: "0", help: "Shot attempts (Corsi): on goal, missed or blocked."}
  hdcf: {label: HD, format: "0", help: "High-danger chances: attempts from the low slot, and rebounds or rushes near it."}
  xgf: {label: xGF, format: "1", help: "Expected goals for: what average shooters would score from the same shots."}
  xga: {label: xGA, format: "1", help: &xga "Expected goals against: what an average goalie would allow on the same shots."}
  xgf_5v5: {label: 5v5 xGF, format: "1", help: Expected goals at five on five.}
  xgf_pct: {label: xGF%, format: "1", tint: [50, 12], help: "The share of expected goals. Over 50 means more and better chances than the opponent's."}
  xgf_pct_5v5: {label: 5v5 xGF%, format: "1", tint: [50, 12], help: &share "The share of expected goals while on the ice at five on five. 50 is even."}
  game_xgf_pct: {label: 5v5 xGF%, format: "0", tint: [50, 40], help: *share}
  xgf_adj_pct: {label: Adj xGF%, format: "1", tint: [50, 12], help: "xGF% allowing for the score and home ice, since trailing teams push."}
  xgf_pct_rel: {label: Rel xGF%, format: "+1", tint: [0, 12]}
  cf_pct: {label: CF%, format: "1", tint: [50, 12], help: "The share of shot attempts (Corsi), blocked ones too."}
  gf_pct: {label: GF%, format: "1", tint: [50, 20]}
  xgf60: {label: xGF/60, format: "2"}
  xga60: {label: xGA/60, format: "2"}
  pdo: {label: PDO, format: "1", help: "On-ice shooting percentage plus save percentage. Far from 100 is mostly luck."}
  oz_start_pct: {label: OZ start%, format: "1"}
  toi_per_game: {label: 5v5 a game, format: duration, help: His time at five on five in each game.}
  qot_xgf_pct: {label: QoT xGF%, format: "1"}
  qoc_xgf_pct: {label: QoC xGF%, format: "1"}
  qot_toi_per_game: {label: QoT time, format: duration, help: "His teammates' 5v5 time a game. Coaches play their best most."}
  qoc_toi_per_game: {label: QoC time, format: duration, help: His opponents' 5v5 time a game.}
  together_xgf_pct: {label: Together, format: "1", tint: [50, 12], help: Share of expected goals with both on the ice.}
  player_apart_xgf_pct: {label: Him alone, format: "1", tint: [50, 12]}
  teammate_apart_xgf_pct: {label: Teammate alone, format: "1", tint: [50, 12]}

  # Goalies
  shots_against: {label: Shots, format: "0"}
  goals_against: {label: GA, format: "0"}
  goals_against60: {label: GAA, format: "2"}
  save_pct: {label: Sv%, format: "1"}
  hd_save_pct: {label: HD Sv%, format: "1"}
  gsax: {label: GSAx, format: "+1", tint: [0, 30], help: &gsax "Goals saved above expected: expected goals against minus goals allowed."}
  gsax60: {label: GSAx/60, format: "+2", tint: [0, 0.7]}
  game_xga: {label: xGA, format: "2", help: *xga}
  game_gsax: {label: GSAx, format: "+2", tint: [0, 3], help: *gsax}

  # Ratings
  war: {label: WAR, format: "1", help: "Wins above replacement: the wins added over what a team's spare players would give in the same ice time."}
  war_low: {label: WAR low, format: "1", help: The low end of WAR's 95% interval.}
  war_high: {label: WAR high, format: "1", help: The high end of WAR's 95% interval.}
  gar: {label: GAR, format: "1"}
  gaa: {label: Rated, format: "+0", help: "The goal difference that the players' ratings add up to."}
  gaa_low: {label: Low, format: "+0", help: The low end of its 95% interval.}
  gaa_high: {label: High, format: "+0", help: The high end of its 95% interval.}
  goal_difference: {label: Actual, format: "+0"}
  ev_offence: {label: EV off, format: "+1", tint: [0, 14]}
  ev_defence: {label: EV def, format: "+1", tint: [0, 14]}
  power_play: {label: PP, format: "+1", tint: [0, 14]}
  penalty_kill: {label: PK, format: "+1", tint: [0, 14]}
  finishing: {label: Finishing, format: "+1", tint: [0, 14]}
  saving: {label: Saving, format: "+1", tint: [0, 14]}
  penalties: {label: Penalties, format: "+1", tint: [0, 14]}
  goals_added: {label: Goals, format: "+1", help: Goals above average.}
  percentile: {label: Percentile, format: "0"}
  attempts60: {label: Attempts/60, format: "+1", help: Shot attempts per 60 minutes.}
  xg60: {label: xG/60, format: "+2", help: Expected goals per 60 minutes.}
  odds_pct: {label: "Odds, %", format: "+0", help: The percentage by which he raises the odds.}
  rapm_cf60: {label: Attempts for, format: "+1", tint: [0, 8], help: "RAPM: attempts per 60 that he adds at 5v5, once teammates, opponents and usage are allowed for."}
  rapm_ca60: {label: Attempts prevented, format: "+1", tint: [0, 8], help: Attempts per 60 that he takes from the opponent at 5v5.}
  rapm_xgf60: {label: xG for, format: "+2", tint: [0, 0.5], help: Expected goals per 60 that he adds at 5v5.}
  rapm_xga60: {label: xG prevented, format: "+2", tint: [0, 0.5], help: Expected goals per 60 that he takes from the opponent at 5v5.}
  rapm_pp_xgf60: {label: PP xG for, format: "+2", tint: [0, 1.5], help: Expected goals per 60 that he adds on the power play.}
  rapm_sh_xga60: {label: PK xG prevented, format: "+2", tint: [0, 1.5], help: Expected goals per 60 that he takes from the opponent short-handed.}

  # Win probability
  home_win_curve: {label: Home win, format: "%1", help: The home team's chance of winning.}
  home_win_probability: {label: Win, format: "%0", tint: [0.5, 0.25], help: &win "The chance of winning, overtime and shootout included."}
  away_win_probability: {label: Win, format: "%0", tint: [0.5, 0.25], help: *win}
  moment: {label: Moment, format: word}
  behind: {label: Down, format: "0", help: Goals behind.}
  best_pull_seconds: {label: Best pull, format: clock, help: "The best time to pull the goalie, if nobody scores first."}
  actual_pull_seconds: {label: Pulled, format: clock, help: When the goalie was first seen off the ice.}
  gain: {label: Gain, format: "+%1", help: What the best time adds to the chance of winning.}
  starter_win_probability: {label: Win with him, format: "%1", help: The team's chance of winning if the starter plays the rest.}
  backup_win_probability: {label: Win with backup, format: "%1", help: Its chance if the backup does.}
  advice: {label: Verdict}
  severity: {label: Severity}
  detail: {label: What is wrong}

  # Models
  model: {label: Model}
  shots: {label: Shots, format: "0"}
  goals_scored: {label: Goals, format: "0", help: Goals actually scored.}
  total_xg: {label: xG, format: "0", help: The sum of those shots' expected goals.}
  goals_per_xg: {label: Goals ÷ xG, format: "3"}
  log_loss: {label: Log loss, format: "4"}
  auc: {label: AUC, format: "3"}
  brier: {label: Brier, format: "4"}
  ece: {label: ECE, format: "4"}
  walk_forward_pct: {label: Forecast %, format: "0"}
  mean_xg: {label: Mean xG, format: "%1"}
  goal_rate: {label: Scored, format: "%1"}
  predicted: {label: Forecast, format: "%1"}
  observed: {label: Happened, format: "%1"}
  feature: {label: Feature}
  mean_abs_shap: {label: Mean SHAP, format: "3"}
  measure: {label: Measure}
  learned: {label: Learned, format: "3"}
  this_season: {label: Now, format: "3", help: The value this season.}
  change_pct: {label: Change %, format: "+1"}
  z_score: {label: z, format: "+1"}
  has_drifted: {label: Drifted, format: word}
  passed: {label: Passed, format: word}
  suite: {label: Suite}
  subjects: {label: Fits, format: "0", help: The fits that this suite has stood before.}
  checks: {label: Checks, format: "0", help: "The expectations tried, counting the latest run for each fit."}
  failed: {label: Failed, format: "0", help: Those that were not met.}
  subject: {label: Before fitting}
  expectation: {label: Check}
  evidence: {label: Found}
  row_count: {label: Rows, format: "0"}
  verdict: {label: Verdict}
  recipe: {label: Recipe}
  serving: {label: Serving after}
  reasons: {label: Reasons}
  lift: {label: Lift, format: "+5"}
  lift_low: {label: Low, format: "+5"}
  lift_high: {label: High, format: "+5"}
  ships: {label: Published, format: word}
  persistence: {label: Persistence, format: "2"}
  cohort: {label: Who, format: word}
  rated: {label: Measure, format: word}
  skaters: {label: Skaters, format: "0", help: Skaters with 500 minutes in both seasons.}
  rapm_correlation: {label: RAPM, format: "2"}
  raw_correlation: {label: Raw, format: "2"}

  # Soccer
  name: {label: Player}
  nation: {label: Team}
  versus: {label: Against}
  p_score: {label: Scores, format: "%1", tint: [0, 0.8]}
  expected_goals: {label: xGoals, format: "2"}
  start_prob: {label: Starts, format: "%0"}
  start_prob_source: {label: Start from, format: word}
  expected_minutes: {label: Minutes, format: "0"}
  expected_matches: {label: Matches, format: "1"}
  p_knockouts: {label: Knockouts, format: "%0"}
  p_title: {label: Title, format: "%1"}
  level: {label: Scores in a, format: word}
  scope: {label: Tournament, format: word}
  basis: {label: Line-ups from, format: word}
  is_held_out: {label: Held out, format: word, help: "No for tournaments on which the method was chosen, whose figures may flatter it."}
  n: {label: Forecasts, format: "0"}
  stand_in_rows: {label: Stand-ins, format: "0"}

# The display text of each code, for columns with the format `word`.
words:
  "true": "Yes"
  "false": "No"
  regular: Regular season
  playoff: Playoffs
  all: All
  changed teams: Changed teams
  5v5: 5 on 5
  ev: Even strength
  pp: Power play
  sh: Short-handed
  en: Empty net
  line: Forward lines
  pair: Defence pairs
  home: Home
  away: Away
  C: Centre
  L: Left wing
  R: Right wing
  D: Defence
  G: Goalie
  REG: Final
  OT: Final, in overtime
  SO: Final, in a shootout
  intermission: Intermission
  goal_against: Goal against
  war: WAR
  ev_offence: EV offence
  ev_defence: EV defence
  power_play: Power play
  penalty_kill: Penalty kill
  finishing: Finishing
  saving: Saving
  supporting: Supporting
  defending: Defending
  penalties: Penalties
  cf60: Created
  xgf60: Created
  ca60: Prevented
  xga60: Prevented
  attempts: Attempts
  xg: xG
  period_0: Before the game
  period_1: 1st period
  period_2: 2nd period
  period_3: 3rd period
  tournament: Tournament
  match: Match
  timeline: Recent appearances
  predicted_xi: Predicted line-ups
  caps: Caps
  position_only: Position alone (baseline)
  confirmed_xi_start: Confirmed starter
  confirmed_xi_bench: Confirmed substitute
  predicted_xi_start: Predicted starter
  predicted_xi_bench: Predicted substitute
