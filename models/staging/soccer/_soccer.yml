models:
  - name: stg_soccer__result
    description: Every revision of `raw.soccer_result` that is not withdrawn.
  - name: stg_soccer__goal
    description: Every revision of `raw.soccer_goal` that is not withdrawn.
  - name: stg_soccer__former_name
    description: Every revision of `raw.soccer_former_name` that is not withdrawn.
  - name: stg_soccer__squad
    description: Every revision of `raw.soccer_squad` that is not withdrawn.
  - name: stg_soccer__appearance
    description: Every revision of `raw.soccer_appearance` that is not withdrawn.
  - name: stg_soccer__predicted_lineup
    description: Every revision of `raw.soccer_predicted_lineup` that is not withdrawn.
  - name: stg_soccer__confirmed_lineup
    description: Every revision of `raw.soccer_confirmed_lineup` that is not withdrawn.
  - name: stg_soccer__injury
    description: Every revision of `raw.soccer_injury` that is not withdrawn.
  - name: stg_soccer__timeline
    description: Every revision of `raw.soccer_timeline` that is not withdrawn.
  - name: stg_soccer__npxg
    description: Every revision of `raw.soccer_npxg` that is not withdrawn.
  - name: stg_soccer__alias
    description: Every revision of `raw.soccer_alias` that is not withdrawn.
