sources:
  - name: winprob
    schema: fits
    description: Scores of the win probability models. Probabilities are the home team's unless noted.
    tables:
      - name: winprob_minute
        description: Each whole minute of a played game, and the start of a scheduled one.
        columns:
          - {name: game_id, data_type: bigint}
          - {name: game_seconds, data_type: integer}
          - {name: probability, data_type: double}
          - {name: paper_probability, data_type: double}
          - {name: paper_replacement_probability, data_type: double}
          - {name: score_clock_probability, data_type: double}
      - name: winprob_event
        description: Each event. The `_swaps` columns assume a change of goalie, and are set only after goals and periods.
        columns:
          - {name: game_id, data_type: bigint}
          - {name: event_id, data_type: integer}
          - {name: probability_before, data_type: double}
          - {name: probability, data_type: double}
          - {name: if_home_scores, data_type: double}
          - {name: if_away_scores, data_type: double}
          - {name: leverage, data_type: double}
          - {name: if_home_swaps, data_type: double}
          - {name: if_away_swaps, data_type: double}
      - name: winprob_pull
        description: Each row of int_winprob_trailing_interval, with the trailing team's probabilities.
        columns:
          - {name: game_id, data_type: bigint}
          - {name: moment, data_type: integer}
          - {name: best_seconds, data_type: integer}
          - {name: best_probability, data_type: double}
          - {name: coach_probability, data_type: double}
