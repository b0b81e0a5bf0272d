title = 样本放在哪里
summary = 把同样多的光路铺得更均匀，误差就更小，也更不易察觉。
diagram = 可拖动 M。图中俯视第一次反弹的方向，圆盘被分成 M 个面积相等的环。随机样本（左）会留下空环，图中标为红色并计数；分层样本（右）每环恰有一个。
code = 每个画面第一次反弹所用的两个数都来自这个函数。换一个像素试试：画面 2 中两个数都不变，画面 3 中只有方位角在变。

## Try this

step-1 = 只反弹一次，把光路从 2 条增至 16 条。四个画面都变平滑了，但画面 1 的颗粒最重：它的方向会扎堆，其余三个则铺得均匀。
step-2 = 减到四条光路。画面 2 的所有像素都用同样的四个方向，于是裂成边缘分明的色块。画面 3 和 4 没有色块，只有颗粒；第四幅频谱中心发暗，说明它的颗粒最细。
step-3 = 只用一条光路。画面 2 看着干净，却带有清晰的假影子，因为整片天光都从同一个方向照来。它的误差其实与满是噪点的画面 1 一样大。
step-4 = 允许反弹 16 次。阴影变亮了，四个画面也更相像了，因为后面的反弹不再按这些方式排布样本。从数字可以看到，蓝噪声相对随机采样的优势缩小了。

## Panes

pane-random = 1 随机
pane-stratified = 2 分层
pane-rotated = 3 旋转
pane-blue_noise = 4 蓝噪声
inset-directions = 方向
    .tip = 俯视一个像素各条光路第一次反弹的方向（按余弦加权采样绘制）：圆心是法线方向，圆周是地平线。留意哪里扎堆、哪里留空。
inset-spectrum = 频谱
    .tip = 误差在各个尺度上的功率：中心是大片色斑，边缘是细小颗粒，越亮越强。处处均匀是白噪声，中心亮说明有色斑，中心暗则是蓝噪声。每幅频谱各按自身的均值缩放。

## Numbers

quantity-error_ratio = 4 与 1 的误差之比，M = 32
quantity-neighbour_correlation = 4 的邻像素相关系数，M = 16
quantity-seeds = 汇总的种子数
quantity-random = 1 随机
quantity-stratified = 2 分层
quantity-rotated = 3 旋转
quantity-blue_noise = 4 蓝噪声
quantity-arrangement = 模式
quantity-slope = 斜率
quantity-ratio_at_32 = 误差比
quantity-saving = 节省倍数
quantity-correlation = 相关系数
quantity-random_now = 画面 1（随机）的误差
quantity-stratified_now = 画面 2（分层）的误差
quantity-blue_noise_now = 画面 4（蓝噪声）的误差
quantity-ratio_now = 画面 4 与画面 1 的误差之比
quantity-stratified_correlation = 画面 2 的邻像素相关
quantity-blue_noise_correlation = 画面 4 的邻像素相关
label-random = 1 随机
label-stratified = 2 分层
label-rotated = 3 旋转
label-blue_noise = 4 蓝噪声
table-errors = 各种采样模式的误差
    .tip = 亮度（绿色通道）相对于精细参考解的均方根误差，汇总了多个种子。同一行所用的光路数相同。
table-summary = 各种采样模式的收益
    .tip = 斜率在 M = 2–32 上拟合；误差比是 M = 32 时与随机采样的误差之比；节省倍数为 1/误差比²。相关系数指 M = 16 时相邻像素误差的相关性；各行的平均亮度应当一致。
plot-errors = 误差随光路数的变化
    .tip = 两轴均为对数刻度。线越低，同样光路数下的误差越小；比随机那条线更陡，则说明光路每加倍一次，优势还会扩大。

## Claims

headline-less_error_than_random = 铺得均匀的光路胜过随机光路。
headline-blue_noise_cancels = 蓝噪声中，相邻像素的误差互相抵消。
headline-shared_pattern_blotches = 所有像素共用一个图案，就会出现色斑。

claim-less_error_than_random = M = 4、8、16、32 时，此模式与 (1) 的误差之比，最大的也小于 1。
claim-stratified_and_rotated_alike = 旋转不改变误差的大小：M = 16 时，(2) 与 (3) 的误差之比为 1。
claim-shared_pattern_blotches = 共用图案会产生色斑：M = 16 时，(2) 中相邻像素误差的相关系数大于 0.1。
claim-noise_is_white = 此模式的噪声是白噪声：M = 16 时，相邻像素误差的相关系数接近 0。
claim-blue_noise_cancels = (4) 中相邻像素的误差倾向于互相抵消：M = 16、反弹四次时，相关系数小于 0。
claim-blue_noise_at_one_bounce = M = 16、反弹一次时，(4) 中相邻像素误差的相关系数（横纵两向取平均）约为 −0.1。
claim-same_mean = 此模式不引入偏差：汇总多个种子所得的平均亮度与参考解相等。
claim-shallower_at_four_bounces = 光路越长，此模式的误差下降越慢：在 M = 2–32 上，反弹四次的斜率减去反弹一次的斜率，大于 0。
claim-slope_approaches_half = 此模式的斜率趋向 −0.5：它在 M = 32–1024 上与 −0.5 的距离，减去在 M = 2–32 上的距离，小于 0。

## Code

code-first_bounce = id 指明是哪个像素的第几条光路。
code-first_bounce-u = u 决定仰角，v 决定方位角。只有所选画面的分支会运行。
code-first_bounce-Random = 画面 1：两个独立的随机数。
code-first_bounce-Stratified = 画面 2：从所有像素共用的表中，取出这条光路的点。
code-first_bounce-Rotated = 画面 3：同一张表，每个像素各转一个角度。
code-first_bounce-elevation = 查出共用的点。
code-first_bounce-turned = 加上该像素自己的随机角度，以圈为单位。下一行把它折回一圈以内。
code-first_bounce-BlueNoise = 画面 4：整幅图共用一个 Sobol 序列。
code-first_bounce-place = 相邻像素的序号相连，因此取到序列中前后相接的几段。
input-pane = 画面
input-pixel = 像素
input-index = 光路（从 0 起）
