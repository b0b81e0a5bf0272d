title = 读懂误差
summary = 不必知道答案，从像素自己各条光路的分散程度，就能估计均值大概差了多少。
diagram = 可拖动 M。每个圆点是一条光路，散布在真实亮度 L 周围，标准差为 s。累计均值（白色）大致在 ± s/√M 的漏斗内游走；光路每增至四倍，漏斗就收窄一半。
code = 每个像素只保存均值和离差平方和，不保存任何光路。M 由左侧的参数设定。让新光路的值远离均值，误差就会增大。

## Try this

step-1 = 只有一条光路时，第三个画面无法估计误差：只有一个值，无从比较。增至四条，误差图就出现了；箱子附近最亮，那里的各条光路的结果相差最大。
step-2 = 把光路增至四倍。色标固定不变，所以误差图变暗了：误差减小了一半，估计值仍与真实值相符。
step-3 = 把光路数再增至四倍。误差图继续变暗，误差再次减半，但这次多花了 48 条光路，而上次只多花 12 条。
step-4 = 把目标误差减半。先用少量光路试算，预计需要四倍的光路，照此渲染，果然达到了目标。这一步只体现在数字上：各画面的 M 不变。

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
quantity-estimated_now = 当前 M 的估计误差
quantity-true_now = 当前 M 的真实误差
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

headline-estimate_matches_truth = 像素差了多少，它自己的光路就能说明。
headline-half_noise_costs_four_times = 噪声减半，需要四倍的光路。
headline-target_is_reached = 需要多少条光路，是可以预测的。

claim-error_root_m_is_constant = 直到 M = 32，误差 × √M 都保持不变：它与 M = 1 时的值之比，偏离 1 最多不超过 10%。
claim-estimate_matches_truth = M 从 2 到 32，估计误差与真实误差（均对像素取均方根）之比，偏离 1 最多不超过 10%。
claim-half_noise_costs_four_times = 要让噪声减半，实测光路数须增至 4 倍。
claim-shadow_obeys_law = 在阴影区，误差 × √M 与它在 M = 1 时的值之比，偏离 1 最多不超过 10%。
claim-sunlit_obeys_law = 在日照区，误差 × √M 与它在 M = 1 时的值之比，偏离 1 最多不超过 10%。
claim-band_constants_differ = 两个区域的常数不同：阴影区的误差 × √M 除以日照区的这一值，大于 1。
claim-coarse_reference_overstates = M = 32 时，对照仅有 32 条光路的参考解，测得的误差是真实误差的 √2 倍。
claim-overstatement_grows = M 越大，粗糙参考解高估得越多：M = 32 与 M = 4 时的高估倍数之比大于 1。
claim-target_is_reached = 按预测的光路数渲染即可达到目标：实际误差与目标误差之比为 1。

## Code

code-welford = 用 Welford 算法计入第 count 条光路。
code-welford-surprise = 新光路的值离当前均值有多远。
code-welford-new_mean = 均值向它靠拢；光路越多，移动越小。
code-welford-new_squares = 离差平方和随之增大。
code-standard_error = 第三个画面显示的就是每个像素的这个值。
code-standard_error-variance = s²，即单条光路的分散程度。只有一条光路时没有定义。
code-standard_error-error = s/√M，即均值的典型误差。
input-sample = 新光路的值
input-mean = 当前均值
input-squares = 当前离差平方和
