select
    revision,
    "current" as current_name,  -- noqa: RF06
    former as former_name,
    start_date,
    end_date
from {{ source('soccer', 'soccer_former_name') }}
