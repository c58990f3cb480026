select * from {{ source('soccer_fits', 'soccer_calibration') }}
