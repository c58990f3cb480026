select importances.*
from {{ source('xg', 'feature_importance') }} as importances
where importances.xg_release = (
    select arg_max(promotions.serving, promotions.entry) from {{ source('xg', 'promotion') }} as promotions
)
order by importances.mean_abs_shap desc
