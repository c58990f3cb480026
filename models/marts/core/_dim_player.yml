models:
  - name: dim_player
    description: >
      One row for each player who dressed for a game or is on an imported roster.
    config: {contract: {enforced: true}}
    data_tests:
      - unique_combination_of_columns: {arguments: {key: [player_id]}}
    columns:
      - {name: player_id, data_type: integer, description: "{{ doc('player_id') }}"}
      - {name: player_name, data_type: varchar, description: "First and last name, as of his latest game."}
      - {name: position, data_type: varchar, description: "C, L, R, D or G, as of his latest game."}
      - {name: shoots, data_type: varchar, description: "L or R (the catching hand for a goalie). Null until a roster that lists him is imported."}
      - {name: birth_date, data_type: date, description: "Date of birth, from a roster."}
