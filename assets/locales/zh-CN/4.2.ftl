title = 读懂误差
summary = 不必知道答案，从像素自己各条光路的分散程度，就能估计均值大概差了多少。
diagram = 单条光路的值（圆点）散布在真实亮度 L 周围，标准差为 s（宽曲线）。M 条（图中为九条）的均值更集中，标准差只有 s/√M（窄曲线）。
code = 每个像素用 welford 更新均值和离差平方和，无须保存任何一条光路。让 sample 等于 mean，两者都不变；把它拉远，就能看到 squares 和 s/√M 增大。

## Try this

step-1 = 只用一条光路。前两个画面完全相同，第三个画面则无法估计误差：只有一个值，无从比较。
step-2 = 改用四条光路。误差图出现了，箱子附近最亮，那里的光路分歧最大。误差图本身也有颗粒，因为四个值只能给出粗略的估计。
step-3 = 增至四倍，用 16 条光路。色标保持不变，所以误差图变暗了：典型误差减小了一半。
step-4 = 改用 64 条光路。误差再次减半，但这次多花了 48 条，而上次只多花 12 条。比一比均值与单条光路的颗粒。
step-5 = 把目标误差从 0.01 减半到 0.005。在“读数”页中，预测的光路数约增至四倍。看看实际误差与目标之比是否接近 1。

## Controls and panes

error-target_error = 目标误差
    .tip = 希望达到的均方根误差，单位与亮度相同。“读数”页先用 16 条光路试算来预测 M；若 M 不超过 16384，再渲染小图加以验证。画面不受影响。
pane-standard_error = 标准误

## Numbers

quantity-slope = 误差的双对数斜率
quantity-predicted_paths = 达到目标的预测光路数
quantity-achieved_error = 实际误差
quantity-achieved_over_target = 实际 ÷ 目标
quantity-true_error = 真实
quantity-estimated_error = 估计
quantity-ratio = 比值
quantity-error_root_m = 真实 × √M
quantity-drop = 缩小倍数
quantity-noise_share = 剩余噪声
quantity-predicted_factor = 预测倍数
quantity-measured_factor = 实测倍数
quantity-against_fine = 精细
quantity-against_coarse = 粗糙
quantity-overstatement = 比值
label-law = 1/√M 规律
label-true_error = 真实误差
label-estimated_error = 估计误差
label-against_coarse = 对照粗糙参考解
table-errors = 真实误差与估计误差
    .tip = 比值是估计误差除以真实误差，应接近 1。真实 × √M 应保持不变；缩小倍数是上一行的误差除以本行的误差，应接近 √2 ≈ 1.41。
table-costs = 降低噪声的代价
    .tip = 从 M = 2 起，要让噪声只剩二分之一、四分之一或八分之一，光路须增至多少倍。实测倍数由逐步增加光路的渲染得出。
table-references = 精细参考解与粗糙参考解
    .tip = 同一批图分别对照精细参考解和每像素仅 32 条光路的粗糙参考解，得到两种均方根误差。比值是后者除以前者；粗糙参考解自身的噪声占得越多，它就越大。
plot-errors = 误差随光路数的变化
    .tip = 两轴均为对数刻度，所以 1/√M 规律是一条斜率为 −0.5 的直线。真实误差和估计误差都贴着它，对照粗糙参考解的误差则逐渐偏离。

## Claims

claim-error_root_m_is_constant = 直到 M = 32，误差 × √M 都保持不变：它与 M = 1 时的值之比，偏离 1 最多不超过 10%。
claim-estimate_matches_truth = M 从 2 到 32，估计误差与真实误差（均对像素取均方根）之比，偏离 1 最多不超过 10%。
claim-half_noise_costs_four_times = 要让噪声减半，实测光路数须增至 4 倍。
claim-shadow_obeys_law = 在阴影区，误差 × √M 与它在 M = 1 时的值之比，偏离 1 最多不超过 10%。
claim-sunlit_obeys_law = 在日照区，误差 × √M 与它在 M = 1 时的值之比，偏离 1 最多不超过 10%。
claim-band_constants_differ = 两个区域的常数不同：阴影区的误差 × √M 除以日照区的这一值，大于 1。
claim-coarse_reference_overstates = M = 32 时，对照仅有 32 条光路的参考解，测得的误差是真实误差的 √2 倍。
claim-overstatement_grows = M 越大，粗糙参考解高估得越多：M = 32 与 M = 4 时的高估倍数之比大于 1。
claim-target_is_reached = 按预测的光路数渲染即可达到目标：实际误差与目标误差之比为 1。
