title = 水：吸收
summary = 每一米液体都从剩下的光里拿走同样的比例，而这个比例因颜色而异。
diagram = 四层等厚的液体，每层都只透过到达它的光的一半，所以光（曲线）永远不会完全耗尽。若一直按起初的速率减少（虚线），光在深度 1/σa 处就没有了。
code = 光路每在介质中走一段，追踪器就把路径权重乘以 transmittance。这里的 sigma 就是本课的 σa。把 distance 加倍：optical_depth 随之加倍，结果的每个通道都变成原来的平方。

## Try this

step-1 = 把深度从 2 m 加倍到 4 m，厚端的青色变浓了。在“读数”页中，红光的透过率从 0.497 降到它的平方 0.247。
step-2 = 把水加深到 40 m。红光在薄端附近就所剩无几，绿光随后变弱，于是青色转为蓝色。到了厚端，绿光还剩 14%，蓝光还剩 45%。
step-3 = 在 4 m 深度下改用线性规律。红光到 2.86 m 处骤然耗尽，位置就在四分之三刻度之前，再往后颜色几乎不变。反复开关“线性衰减”比一比。
step-4 = 换成 6 cm 深的茶。它吸收蓝光最多、红光最少，所以同一种液体从浅黄一直变到深橙：深度不只改变明暗，也改变色相。
step-5 = 换成 4 cm 深的红酒。绿光最先消失，留下粉红；接着蓝光也消失，留下暗红。再用取色器自己选一种颜色，看看它需要怎样的 σa。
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

claim-no_depth_passes_all = 深度为零时光全部透过：T 与 1 的最大差值恰好为 0。
claim-two_metres = 两米深的清水透过约一半的红光和绝大部分绿光、蓝光：各通道的 T。
claim-double_depth_squares = 深度加倍，T 变为平方：4 m 处的 T 与 2 m 处 T 的平方，最大差值为 0。
claim-mean_free_path = 红光在清水中的平均自由程 1/σa 为 2.857 m。
claim-left_after_free_path = 走过一个平均自由程后，红光剩下的比例为 1/e。
claim-linear_leaves_nothing = 在同一深度，按线性规律剩下的红光比例为 0。
claim-traced_wedge_agrees = 把折射率设为 1 后，追踪液楔的结果与公式一致：五个深度上 T 的最大差值为 0。
