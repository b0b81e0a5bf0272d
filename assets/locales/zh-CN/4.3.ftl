title = 样本放在哪里
summary = 把同样多的光路铺得更均匀，误差就更小，还可以更不显眼。
diagram = 俯视八条光路第一次反弹的方向，圆盘被分成八个面积相等的环。随机样本（左）在有些环里扎堆，有些环却空着；分层样本（右）每环恰有一个。
code = 每种采样模式的两个数都来自 first_bounce。调 id.index 可逐条查看一个像素的光路；再调 id.pixel：分层的两个数都不变，旋转的只有方位角在变。

## Try this

step-1 = 用 16 条光路，只反弹一次，让噪声全部来自第一次反弹。把指针移到阴影上：画面 2–4 都比画面 1 平滑。再比较 3 和 4 的频谱。
step-2 = 减到四条光路。所有像素试的都是同样四个方向，画面 2 便裂成边缘分明的色块。画面 3 把色块变成了颗粒，画面 4 的颗粒更细。
step-3 = 只用一条光路，像素内部已无从分层。画面 2 看着干净，却是错的：整片天光都从同一个方向照来。画面 4 仍能在相邻像素间把样本错开。
step-4 = 用 16 条光路、八个箱子，反弹 16 次。仍然随机的后续反弹带来了更多噪声。四个画面变得更相像，“读数”页中的节省倍数也比只反弹一次时小。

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

claim-less_error_than_random = M = 4、8、16、32 时，此模式与 (1) 的误差之比，最大的也小于 1。
claim-stratified_and_rotated_alike = 旋转不改变误差的大小：M = 16 时，(2) 与 (3) 的误差之比为 1。
claim-shared_pattern_blotches = 共用图案会产生色斑：M = 16 时，(2) 中相邻像素误差的相关系数大于 0.1。
claim-noise_is_white = 此模式的噪声是白噪声：M = 16 时，相邻像素误差的相关系数接近 0。
claim-blue_noise_cancels = (4) 中相邻像素的误差倾向于互相抵消：M = 16、反弹四次时，相关系数小于 0。
claim-blue_noise_at_one_bounce = M = 16、反弹一次时，(4) 中相邻像素误差的相关系数（横纵两向取平均）约为 −0.1。
claim-same_mean = 此模式不引入偏差：汇总多个种子所得的平均亮度与参考解相等。
claim-shallower_at_four_bounces = 光路越长，此模式的误差下降越慢：在 M = 2–32 上，反弹四次的斜率减去反弹一次的斜率，大于 0。
claim-slope_approaches_half = 此模式的斜率趋向 −0.5：它在 M = 32–1024 上与 −0.5 的距离，减去在 M = 2–32 上的距离，小于 0。
