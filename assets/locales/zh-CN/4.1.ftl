title = 一条光路，一个样本
summary = 一条随机光路是对像素亮度的一次粗略猜测，许多条取平均便成了画面。
diagram = 光路从眼睛出发，先碰到地面（1），那里的阴影光线被挡住（×）；再碰到箱子（2），那里的阴影光线通向太阳。最后它飞出场景，收下天空的光。
code = 每次反弹分七步；下方的实时数值对应空旷水平地面上的第 1、2 步。
    1. 对每个光源采样：把 f_cos（BSDF × 余弦）、transmittance（沿阴影光线的透过率）、radiance_over_pdf（辐亮度 ÷ 概率密度）和 mis（多重重要性采样的权重，避免重复计入同一份光）相乘。再加上焦散，即光子经镜面和玻璃带来的光。
    2. 采样一个方向。它的 weight 是 f_cos ÷ 概率密度，把它乘进 throughput（路径权重，即光能到达眼睛的比例）。
    3. 俄罗斯轮盘赌可能终止暗淡的光路，幸存者的权重相应加大。
    4. 追踪光线，直到它碰到表面或发生散射。
    5. 沿途的雾或液体使 throughput 减小。
    6. 若光线碰到灯或天空，就加上它的光。
    7. 结束已经逸出或达到反弹上限的光路。

## Try this

step-1 = 对 256 条光路取平均。把指针移到阴影上：单条光路满是颗粒，均值却很平滑。差值图中，橙色表示这条光路偏亮，蓝色表示偏暗。
step-2 = 关掉天光，只允许反弹一次。阴影变成全黑，噪声也消失了：此时只有第一条阴影光线能带来光，而它不含任何随机性。
step-3 = 仍关掉天光，允许反弹四次，只显示间接光。留意向阳箱壁附近和背阴箱壁上的微光：这正是只反弹一次时漏掉的光。
step-4 = 把余弦加权采样换成均匀采样。权重不再固定，连空旷的地面也出现了颗粒。但在“读数”页中，平均亮度在误差范围内不变。
step-5 = 摆出八个箱子，用 256 条光路，不设反弹上限。先看箱子间的缝隙，再到“读数”页看看：要反弹多少次，阴影区才不再变亮。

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
quantity-indirect_share = 间接占比
quantity-bounce_limit = 反弹上限
quantity-whole = 全图
quantity-shadow = 阴影区
quantity-sunlit = 日照区
quantity-share_of_unlimited = 占完整亮度的比例
quantity-case = 情形
quantity-minimum = 最小
quantity-maximum = 最大
quantity-exactly_one = 恰为 1
label-whole = 全图
label-shadow = 阴影区
label-sunlit = 日照区
label-no_limit = 无上限
label-empty_ground = 空地
label-with_limit = 当前上限
table-bands = 直接光与间接光
    .tip = 按第一个交点能否看见太阳来划分像素。直接光与间接光之和就是平均亮度（绿色通道），最后一列是间接光所占的比例。
table-by_bounce_limit = 不同反弹上限下的亮度
    .tip = 越往下，允许的光路越长。某一行比最后一行少的那部分，就是该上限造成的偏差。
table-furnace = 白炉
    .tip = 反照率为 1、天空亮度为 1 且没有太阳时，每个像素都应为 1。余弦加权采样下，像素偏暗说明有光路被提前终止；均匀采样则会在 1 的上下添加噪声。
plot-by_bounce_limit = 反弹上限保留了多少光
    .tip = 各区域的亮度占无上限时亮度的百分比。阴影区起点最低，增长也最多。

## Claims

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
