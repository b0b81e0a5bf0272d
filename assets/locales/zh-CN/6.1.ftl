title = 水：吸收
summary = 光每穿过一米液体，都按相同比例被吸收，而这个比例因颜色而异。
diagram = 可拖动液体的远端表面。曲线表示穿过最大深度 d 的途中，红、绿、蓝光各剩多少。图中的宽度随 d 的对数增长。
code = 光路每在液体中走一段，追踪器就把路径权重乘以第一个函数的值。把距离加倍：光学厚度随之加倍，剩下的比例变为原来的平方。

## Try this

step-1 = 把深度加倍。厚端的青色变浓了，因为每种颜色剩下的比例都变成了原来的平方。
step-2 = 把深度增至十倍。红光在薄端就所剩无几，绿光随后变弱，于是液楔从浅青变为深蓝。
step-3 = 改用错误的线性规律。红光到 2.86 m 处就完全耗尽，所以厚端的青色更生硬，过了 3 m 刻度几乎不再变化。
step-4 = 六厘米深的水是无色的。换成主要吸收蓝光的茶，同一块液楔便从浅黄一直变到深橙。
step-5 = 把红酒的深度增至十倍。绿光先消失，接着是蓝光，于是它从粉红变成暗红。深度不只改变明暗，也改变色相。
preset-water = 清水
preset-tea = 茶
preset-wine = 红酒

## Controls

absorption-thickness = 最大深度 d
    .tip = 液楔的厚端代表多深的液体。薄端深度为零，刻度把全长分成四等份。液楔本身的大小不变。
absorption-sigma_a = 吸收系数 σa
    .tip = 红、绿、蓝光每米被吸收的比率。走过 1/σa 米后，光还剩 37%。
absorption-linear = 线性衰减
    .tip = 改用错误的规律作对比：每米拿走同样的量，而不是同样的比例，直到拿完为止。
pick-colour = 最大深度处的颜色
    .tip = 选定白光穿过最大深度后应有的颜色，再由指数规律逐通道反解出 σa = −ln(T)/d。

## Numbers

quantity-transmittance = 透过率 T
quantity-colour = 颜色
quantity-optical_depth = 光学厚度 τ
quantity-mean_free_path = 平均自由程 1/σa
quantity-magnification = 液楔的缩放倍数
quantity-depth = 深度
quantity-exponential = 指数
quantity-linear = 线性
band-depth = 白光穿过不同深度后的颜色：左端深度为零，右端为最大深度
table-by_depth = 各深度的透过率
    .tip = 按两种规律分别剩下的红、绿、蓝光，直到最大深度的四倍。色块按指数规律算出。深度每加倍一次，指数一栏的数就平方一次。
plot-laws = 两种规律
    .tip = 实线是指数规律，虚线是线性规律。每对曲线起点的斜率相同，但线性的在 1/σa 处降到 0，指数的此时还有 0.37。

## Claims

headline-double_depth_squares = 深度加倍，剩下的比例变为平方。
headline-mean_free_path = 红光在水中大约能走三米。
headline-traced_wedge_agrees = 画面与公式遵循同一条规律。

claim-no_depth_passes_all = 深度为零时光全部透过：T 与 1 的最大差值恰好为 0。
claim-two_metres = 两米深的清水透过约一半的红光和绝大部分绿光、蓝光：各通道的 T。
claim-double_depth_squares = 深度加倍，T 变为平方：4 m 处的 T 与 2 m 处 T 的平方，最大差值为 0。
claim-mean_free_path = 红光在清水中平均能走 1/σa：沿途逐毫米累加 T 的结果，单位为米。
claim-left_after_free_path = 走过一个平均自由程后，红光剩下的比例为 1/e。
claim-linear_leaves_nothing = 在同一深度，按线性规律剩下的红光比例为 0。
claim-traced_wedge_agrees = 把折射率设为 1 后，追踪液楔的结果与公式一致：五个深度上 T 的最大差值为 0。

## Code

code-transmittance = sigma 是红、绿、蓝光每米的 σa。distance 的单位为米。
code-transmittance-optical_depth = τ：起作用的只有这个乘积。
code-transmittance-left = 比尔–朗伯定律：每种颜色剩下的比例。
code-linear_falloff = 错误的规律，开启“线性衰减”后改用它。
code-linear_falloff-remainder = 每米拿走同样的量，直到拿完为止。
input-share_of_depth = 距离 ÷ 最大深度
