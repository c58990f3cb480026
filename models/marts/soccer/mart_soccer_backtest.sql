select
    *,
    case
        when source = 'position_only' then 'How often the position scored at earlier tournaments.'
        when source = 'caps' then 'Caps before the tournament.'
        when source = 'timeline' and stand_in_rows > 0
            then 'Stand-in: caps gained since an earlier squad, for want of appearances by year.'
        when source = 'timeline' then 'Appearances by year where there are any, or else caps.'
        when stand_in_rows > 0
            then 'Stand-in: starts at the previous tournament, for want of predicted line-ups.'
        else 'Predicted line-ups where there are any, or else as timeline.'
    end as basis
from {{ source('soccer_fits', 'soccer_backtest') }}
