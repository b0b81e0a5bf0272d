title = 天鹅绒：掠射角
summary = 贴着表面看，平板变成镜子，天鹅绒竖立的绒毛却拦住光线，泛起白光。
diagram = 同一条掠射光线，两个高为 h 的薄层。平板（左）反射一部分，其余的被折弯，路程至多约 1.34 h。绒毛层（右）不折弯光线，路程 h/cosθ 没有上限。
code = 函数 sheen 返回绒毛反射的光，以及穿过绒毛到达底布的比例。初始输入对应光源在眼睛处、θ = 60°。调低两个余弦，through 便趋于 0。把 sin_half 设为 0，绒光消失；取 1 时绒光最强。

## Try this

step-1 = 把太阳放到身后，去掉绒毛层。剩下的是一块哑光布：处处是同样浓的红色，倾斜的地方略暗。“读数”页中的饱和度接近 1。
step-2 = 恢复绒毛层。正对着你的褶峰仍是红色，褶坡却泛白，而且比褶峰更亮：褶坡 ÷ 褶峰从 0.5 升到 1.94，饱和度随之下降。
step-3 = 只看绒光。褶峰暗了下去，褶坡依然明亮，却没有一点红色。颜色全都来自底布。
step-4 = 把绒毛剪到 0.4 mm，太阳向侧面转 65°。透出的红色更多了，绒光则移到半程向量与绒毛垂直的地方。褶坡 ÷ 褶峰始终按光源在眼睛处计算，现在是 1.01。
step-5 = 改用 3 mm 的绒毛，并关闭能量守恒。画面看着没什么不对，最大反照率却是 1.88：布料凭空造出了光。再比一比 89° 时的路程：平板中是 1.34，绒毛层中是 57.3。

## Controls

grazing-light_angle = 光照方向
    .tip = 从本课视点看，太阳向侧面转过的角度。取 0° 时太阳在你身后。
grazing-angle = 读数所用的角度 θ
    .tip = 与表面法线的夹角：0° 是正对，90° 是贴着表面。画面不受影响。
grazing-pile = 绒毛层
    .tip = 关闭后去掉绒毛，只留下哑光的底布。
grazing-sheen_only = 只看绒光
    .tip = 把底布变黑，只留下绒毛反射的光。

## Numbers

quantity-plate_fresnel = 平板反射率（Schlick）
quantity-plate_path = 平板中的路程 ÷ h
quantity-pile_path = 绒毛层中的路程 ÷ h
quantity-sheen_share = 绒光占比
quantity-slope_over_ridge = 褶坡（60°）÷ 褶峰
quantity-saturation = 垂布的饱和度
quantity-largest_albedo = 最大反照率
quantity-angle = θ
quantity-cosine = cosθ
quantity-path = 路程 ÷ h
quantity-sheen = 绒光
quantity-base = 底布
quantity-brightness = 相对值
label-tilts = 垂布的倾角分布
label-plate = 平板
label-pile = 绒毛层
label-sheen = 绒光
label-base = 底布
table-by_angle = 各角度下的天鹅绒
    .tip = 光源在眼睛处的模型值，未做能量修正。底布取最亮的通道；绒光占比是绒光 ÷（绒光 + 底布）。
plot-brightness = 反射随角度的变化
    .tip = 平板的反射率，以及光源在眼睛处时天鹅绒的绒光和底布亮度。柱形按相对视线的倾角统计垂布的像素，最高的一根记为 1，从中可知你看到的是曲线的哪几段。
plot-paths = 路程随角度的变化
    .tip = 穿过薄层一次的路程，以层高为单位，纵轴为对数刻度。折射把平板中的路程限制在约 1.34，绒毛层中的路程则无限增长。

## Claims

claim-critical_angle = 掠射到 n = 1.5 平板上的光线以临界角进入：它在板内与法线的夹角，单位为度。
claim-longest_plate_path = 折射限制了平板中的路程：0° 到 90° 之间的最长路程，以板厚为单位。
claim-schlick_grazing = 89° 时平板几乎是一面镜子：由 Schlick 公式算出的单面反射率。
claim-exact_grazing = 精确的菲涅耳方程给出的值略小：89° 时的单面反射率。
claim-pile_path_grazing = 绒毛层没有这样的上限：89° 时的路程，以绒毛高度为单位。
claim-gain_grows = 掠射时，光在平板内的多次往返更加重要：正入射 τ = 0.33 的平板在所示角度下的增益 g。
claim-no_sheen_head_on = 正对着照、正对着看，天鹅绒完全没有绒光：0° 时的绒光。
claim-sheen_share = 布面越倾斜，绒光越占上风：所示角度下，绒光在绒光与底布之和中的占比。
claim-slope_matches_ridge = 绒毛高 0.4 mm 时，褶坡与褶峰差不多亮：绒光与底布之和在 60° 与 0° 时的比值。
claim-pile_lowers_saturation = 无色的绒光冲淡了红色：渲染出的垂布，无绒毛时的饱和度减去有绒毛时的饱和度，大于 0。
claim-never_reflects_more = 默认材质反射的光少于收到的光：无论底布是红是白，0° 到 90° 之间的最大反照率都小于 1。
claim-furnace_default = 在白炉中，白色底布的默认材质不会造出光：87° 时追踪得到的亮度小于 1。
claim-furnace_raw = 白炉能查出原始波瓣在凭空造光：底布为红色，87° 时追踪得到的亮度大于 1。
