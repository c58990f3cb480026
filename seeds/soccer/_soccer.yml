seeds:
  - name: soccer_team_spelling
    description: Common alternative names of national teams. Dates limit a name that once meant another team.
    config:
      column_types: {spelling: varchar, team: varchar, from_date: date, to_date: date}
