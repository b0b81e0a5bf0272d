title = 一条光路，一个样本
summary = 一条随机光路是对像素亮度的一次粗略猜测，许多条取平均便成了画面。
diagram = 可拖动眼睛或太阳。一条光路（白色）不断反弹，直到飞向天空（蓝色）或达到反弹上限。每个交点发出一条阴影光线（虚线），或通向太阳，或被挡住（红色）。扇形表示其他光路离开第一个交点的方向。
code = 这是光路循环的循环体：把光路从一个交点推进到下一个，如此反复，直到光路结束。数值来自一条真实的光路，它的像素位于一条横穿阴影的线上。

## Try this

step-1 = 从一条光路改为 64 条取平均。方框内，“均值”画面的粗颗粒变成了平滑的阴影，亮度不变。第三个画面现在显示单条光路在哪里偏亮（橙色）、哪里偏暗（蓝色）。
step-2 = 天光已关闭。只反弹一次时，背阴的箱壁一片漆黑。允许反弹四次，受光的地面和箱壁反射的光就把它们照亮了。
step-3 = 只显示至少反弹过两次的光。日照下的地面几乎全黑，背阴的箱壁却毫无变化：它们的光全是间接光。
step-4 = 把余弦加权采样换成均匀采样。各条光路的权重不再相同，连空旷的地面也出现了颗粒，平均亮度却不变。
step-5 = 探针画出了方框中像素的真实光路，在较暗的第三个画面里看得最清楚。只反弹一次时，它们都是直线，或飞向天空，或止于箱壁。取消上限，它们就在箱子间曲折前行，照亮了缝隙。本面板顶部的“探针”页列出了每个事件。

## Controls and panes

path-light = 显示的光
    .tip = 画面显示哪一部分光。直接光是直接照到第一个交点的阳光和天光；间接光则碰过第二个表面。
choice-all = 全部
choice-direct = 直接光
choice-indirect = 间接光
pane-difference = 单条光路 − 均值

## Numbers

quantity-mean_brightness = 平均亮度
quantity-shadow_indirect_share = 阴影区间接光占比
quantity-sunlit_indirect_share = 日照区间接光占比
quantity-paths_measured = 测量所用每像素光路数
quantity-band = 区域
quantity-pixels = 像素数
quantity-direct = 直接光
quantity-indirect = 间接光
quantity-indirect_share = 间接光占比
quantity-bounce_limit = 反弹上限
quantity-whole = 全图
quantity-shadow = 阴影区
quantity-sunlit = 日照区
quantity-share_of_unlimited = 占完整亮度的比例
quantity-case = 情形
quantity-minimum = 最小
quantity-maximum = 最大
quantity-exactly_one = 恰为 1
quantity-noise_of_mean = 均值的均方根噪声
quantity-shown_in_shadow = 阴影区亮度
quantity-shown_in_sunlight = 日照区亮度
label-whole = 全图
label-shadow = 阴影区
label-sunlit = 日照区
label-no_limit = 无上限
label-empty_ground = 空地
label-with_limit = 当前上限
table-bands = 直接光与间接光
    .tip = 按第一个交点能否看见太阳来划分像素。直接光与间接光之和就是平均亮度（绿色通道）。
table-by_bounce_limit = 不同反弹上限下的亮度
    .tip = 越往下，允许的光路越长。某一行比最后一行少的那部分，就是该上限造成的偏差。
table-furnace = 白炉
    .tip = 反照率为 1、天空亮度为 1 且没有太阳时，每个像素都应为 1。余弦加权采样下，像素偏暗说明有光路被提前终止；均匀采样则会在 1 的上下添加噪声。
plot-by_bounce_limit = 反弹上限保留了多少光
    .tip = 各区域的亮度占无上限时亮度的百分比。阴影区起点最低，增长也最多。

## Claims

headline-error_falls = 光路越多，噪声越小。
headline-bounces_brighten_shadow_most = 增加反弹，对阴影影响最大。
headline-furnace_converges_to_1 = 追踪器既不丢失光，也不凭空造光。

claim-error_falls = M 从 1 到 64，每次加倍都使均方根误差下降：加倍后与加倍前的误差之比，最大的也小于 1。
claim-shadow_is_more_indirect = 阴影区更依赖间接光：它的间接光占比除以日照区的占比，大于 3。
claim-bounces_brighten_shadow_most = 增加反弹对阴影区提亮最多：从一次增至四次，其亮度增长的倍数除以日照区的倍数，大于 1。
claim-shadow_is_noisier = 相对于自身亮度，阴影区的噪声更大：它的噪声与均值之比除以日照区的这一比值，大于 1。
claim-shadow_has_no_direct_sun = 关掉天光后，阴影区各像素直接光的最大值恰为 0。
claim-turnings_agree = 两种半球采样的结果一致：均匀采样与余弦加权采样的平均亮度之比为 1。
claim-open_ground_follows_formula = 空地的亮度等于 ρ × (E sin h / π + S)，其中 ρ 为反照率，E 和 h 为太阳的辐照度和仰角，S 为天空亮度。
claim-furnace_empty_ground = 在没有箱子的白炉中，不恰好等于 1 的像素有 0 个。
claim-furnace_paths_are_0_or_1 = 在有箱子、有反弹上限的白炉中，返回值既非 0 也非 1 的光路有 0 条。
claim-furnace_converges_to_1 = 在不设反弹上限的白炉中，用 256 条光路，连偏离最远的像素，亮度也接近 1。
claim-shadow_error_matches_scatter = 阴影区的 ± 可信：其均值在 400 个种子间的标准差，与给出的 ± 之比为 1。
claim-sunlit_error_matches_scatter = 日照区的 ± 可信：其均值在 400 个种子间的标准差，与给出的 ± 之比为 1。

## Code

code-bounce = path 是到目前为止的光路，bsdf 描述它刚碰到的表面如何散射光。
code-bounce-u = 抽取这次反弹要用的随机数。
code-bounce-light = 先逐个光源收集直接光。
code-bounce-ray = 选一个朝向光源的方向 wi。radiance_over_pdf 是从那里射来的光除以这次选择的 pdf。
code-bounce-f_cos = 表面把光送往眼睛的比例：BSDF 乘以余弦。
code-bounce-bsdf_pdf = 反弹恰好选中同一方向的可能性。
code-bounce-transmittance = 追踪阴影光线：畅通为 1，被挡住为 0。
code-bounce-mis = 避免重复计入同一份光的权重。若反弹不可能碰到太阳，它就是 1。
code-bounce-direct = 这个交点反射向眼睛的光。
code-bounce-add_light = 乘以当前的路径权重，加到像素上。
code-bounce-add_caustics = 加上镜面和玻璃投到这里的光。箱子场景中没有这种光。
code-bounce-sample = 随机选取下一个方向，其权重为 f_cos ÷ pdf。
code-bounce-throughput = 路径权重：此后找到的光能到达眼睛的比例。
code-bounce-spawn_ray = 从略微离开表面的位置发出新光线。
code-bounce-russian_roulette = 不设反弹上限时，随机终止暗淡的光路，幸存者的权重相应加大。
code-bounce-t_max = 在雾中，光线可能中途散射；在清澈的空气中则可以一直前进。
code-bounce-intersect = 找到下一个表面。
code-bounce-cross_medium = 沿途的雾或液体使路径权重减小。
code-bounce-add_emission = 若光线碰到天空或灯，就加上它的光。这是光路到目前为止的总和。
code-bounce-apply_bounce_limit = 若光路已逸出或达到上限，就结束它。
input-across = 像素（从左到右）
input-path = 光路编号
input-bounce = 第几次反弹（若有）
