title = 天鹅绒：掠射角
summary = 贴着表面看，平板变成镜子，天鹅绒竖立的绒毛却拦住光线，泛起光泽。
diagram = 可拖动光线或绒毛高度 h。平板（左）反射的比例为 F，其余的光发生折射，路程不超过 1.34 h。绒毛层（右）不使光线偏折，路程 h/cosθ 没有上限。
code = 这些数值按光源在眼睛处计算，角度取左侧的“角度 θ”。0° 时绒光消失；接近 90° 时绒光最强，没有光能到达底布。

## Try this

step-1 = 没有绒毛的布，正对着你的地方最亮。加上绒毛层，明暗就反了过来：褶峰变暗，褶坡镶上亮边。这正是天鹅绒的质感。
step-2 = 把绒毛漂白。褶坡变白，褶峰仍是红色：亮边是绒毛反射的光，其间的红色则来自底布。
step-3 = 保持绒毛为白色，打开“只看绒光”，相当于把底布变黑。红色消失了，褶峰变暗，褶坡上的绒光依旧。
step-4 = 加高绒毛。即使正对着看，它也遮住了底布，所以褶峰从鲜红变得近乎全黑，褶坡则醒目得多。
step-5 = 转动玻璃平板。几乎正对着看，它是一扇窗；转到 80°，它成了一面窄窄的镜子，映满帘幕的红色。板内的路程却只增加了不到三分之一。
step-6 = 关闭“能量守恒”。在某些角度下，布料反射的光比收到的还多。这一步只体现在数字上：画面上看不出异常，所以才需要测量。

## Controls

grazing-light_angle = 光照方向
    .tip = 从本课视点看，泛光灯向侧面转过的角度。取 0° 时灯在你身后。
grazing-angle = 角度 θ
    .tip = 与表面法线的夹角：0° 是正对，90° 是贴着表面。它会转动平板，也决定示意图中的光线和各项读数。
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
quantity-saturation = 帘幕的饱和度
quantity-largest_albedo = 最大反照率
quantity-angle = θ
quantity-cosine = cosθ
quantity-path = 路程 ÷ h
quantity-sheen = 绒光
quantity-base = 底布
quantity-brightness = 相对值
quantity-ridge_brightness = 褶峰亮度
label-tilts = 帘幕的倾角分布
label-plate = 平板
label-pile = 绒毛层
label-sheen = 绒光
label-base = 底布
table-by_angle = 各角度下的天鹅绒
    .tip = 光源在眼睛处的模型值，未做能量修正。底布取最亮的通道；绒光占比是绒光 ÷（绒光 + 底布）。
plot-brightness = 反射随角度的变化
    .tip = 平板的反射率，以及光源在眼睛处时天鹅绒的绒光和底布亮度。柱形按相对视线的倾角统计帘幕的像素，最高的一根记为 1，从中可知你看到的是曲线的哪几段。
plot-paths = 路程随角度的变化
    .tip = 穿过薄层一次的路程，以层高为单位，纵轴为对数刻度。折射把平板中的路程限制在约 1.34，绒毛层中的路程则无限增长。

## Claims

headline-longest_plate_path = 平板再怎么倾斜，板内的路程都很短。
headline-sheen_share = 在褶坡上，天鹅绒的光大多是绒光。
headline-furnace_raw = 看着没错的公式，也可能凭空造光。

claim-critical_angle = 掠射到 n = 1.5 平板上的光线以临界角进入：它在板内与法线的夹角，单位为度。
claim-longest_plate_path = 折射限制了平板中的路程：0° 到 90° 之间的最长路程，以板厚为单位。
claim-schlick_grazing = 89° 时平板几乎是一面镜子：由 Schlick 公式算出的单面反射率。
claim-exact_grazing = 精确的菲涅耳方程给出的值略小：89° 时的单面反射率。
claim-pile_path_grazing = 绒毛层没有这样的上限：89° 时的路程，以绒毛高度为单位。
claim-gain_grows = 掠射时，光在平板内的多次往返更加重要：正入射 τ = 0.33 的平板在所示角度下的增益 g。
claim-no_sheen_head_on = 正对着照、正对着看，天鹅绒完全没有绒光：0° 时的绒光。
claim-sheen_share = 布面越倾斜，绒光越占上风：所示角度下，绒光在绒光与底布之和中的占比。
claim-slope_matches_ridge = 绒毛高 0.4 mm 时，褶坡与褶峰差不多亮：绒光与底布之和在 60° 与 0° 时的比值。
claim-pile_lowers_saturation = 无色的绒光冲淡了红色：渲染出的帘幕，无绒毛时的饱和度减去有白色绒毛时的饱和度，大于 0。
claim-never_reflects_more = 默认材质反射的光少于收到的光：无论底布是红是白，0° 到 90° 之间的最大反照率都小于 1。
claim-furnace_default = 在白炉中，白色底布的默认材质不会造出光：87° 时追踪得到的亮度小于 1。
claim-furnace_raw = 白炉能查出原始波瓣在凭空造光：底布为红色，87° 时追踪得到的亮度大于 1。

## Code

code-sheen = height 的单位为毫米。sin_half 对应眼睛与光源正中间的方向，即半程向量。
code-sheen-path = 进、出两段路程（各为 1/cosθ）的平均值，以绒毛高度为单位。
code-sheen-through = x，即没碰到任何绒毛、直达底布的光线比例。
code-sheen-reflected = 绒毛的菲涅耳反射率。绒毛是竖立的，所以用正弦代替余弦。
code-sheen-lobe = 五次方：只有从侧面看，绒毛才发亮。
code-sheen-sheen = 碰到绒毛的光线比例，乘以绒毛送回的光；增益为 25，反照率为 0.8。
