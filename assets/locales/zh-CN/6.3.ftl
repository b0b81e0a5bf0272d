title = 叶片：第二个表面
summary = 进入薄片的光可以从另一面射出。透过多少取决于厚度，而单凭厚度就能画出叶脉。
diagram = 可拖动叶片的第二个表面。第一个表面反射的比例为 F，色条表示红、绿、蓝光各透过多少。少量的光往返（虚线）后也会透过。光线画成斜的，只是为了彼此分开。
code = 进入、穿过、射出，三个比例相乘。厚度为零时，损失只来自两个表面。把厚度调到主脉的 6.6 倍，蓝光最先消失，然后是红光。

## Try this

step-1 = 把叶片减薄。它的颜色变得很淡，只有粗厚的叶脉还明显是绿的。叶片上的琥珀色曲线表示沿白线的厚度，它也变平了。
step-2 = 把叶片加厚。它变成浓重的深绿色，主脉（琥珀色曲线的最高峰）近乎黑色。拖动测量线的两端，可以测量别的叶脉。
step-3 = 去掉出射面。尽管太阳仍在叶片后方，叶片却变黑了：进入的光再也出不来。
step-4 = 去掉叶绿素。厚度不再起作用，叶脉便随绿色一起消失。T 仍略小于 1，因为两个表面还在反射。
step-5 = 在这片无色的叶子里，只计入直接穿过的光。T 降到 0.96²，因为多次往返原本也只让 T 增加 0.16%。这一步只能从数字和示意图中看出：这么小的变化，画面显示不出来。

## Controls

backlit-from_x = 测量线起点（横向）
    .tip = 起点偏离主脉多远，以叶片长度为单位。也可以直接在画面中拖动。
backlit-from_y = 测量线起点（纵向）
    .tip = 起点沿主脉的位置：叶基为 0，叶尖为 1。也可以直接在画面中拖动。
backlit-to_x = 测量线终点（横向）
    .tip = 终点偏离主脉多远，以叶片长度为单位。也可以直接在画面中拖动。
backlit-to_y = 测量线终点（纵向）
    .tip = 终点沿主脉的位置：叶基为 0，叶尖为 1。也可以直接在画面中拖动。

## Numbers

quantity-transmittance = 透过率 T
quantity-colour = 颜色
quantity-optical_depth = 光学厚度 τ
quantity-magnification = 放大倍数
quantity-along_line = 沿线距离
quantity-thickness = 厚度
quantity-one_pass = exp(−τ)
quantity-round_trips = 往返带来的增益
label-thickness = 厚度
band-line = 从测量线的起点到终点，白光透过叶片后的颜色；纯白处在叶片之外
table-by_thickness = 各厚度的透过率
    .tip = 当前设置下红、绿、蓝三个通道的值。exp(−τ) 是穿过一次后剩下的比例；T 还计入了两个表面，它们会再拿走其中约 8%。
plot-line_thickness = 沿测量线的厚度
    .tip = 在画面中拖动测量线的两端。最高的峰是主脉，较低的峰是侧脉，细小的起伏是网脉。距离按 7 cm 长的真实叶片计。
plot-line_transmittance = 沿测量线的透过率
    .tip = 厚度的每个峰，在这里都是一个谷。按倍数算，蓝光降得最多，绿光降得最少，所以叶脉既更暗，也更绿。

## Claims

headline-veins_are_darker = 单凭厚度就能画出叶脉。
headline-clear_sheet = 即使薄片透明，也会在表面损失 8%。
headline-no_exit_no_light = 没有第二个表面，光就透不过去。

claim-transmittance = 叶片最容易透过绿光，而且越厚，各色光透过得越少：此厚度、此通道的 T。
claim-head_on = 正入射时，折射率为 1.5 的表面反射的比例 F₀ 为 0.04。
claim-clear_sheet = 计入所有往返后，透明薄片透过的比例为 (1 − F)/(1 + F)。
claim-extra_passes = 厚度为 0.2 mm 时，往返的光微不足道：它相对于一次穿过的光所增加的百分数小于 0.1。
claim-no_exit_no_light = 没有出射面时，各通道的 T 都恰好为 0。
claim-reflection_remains = 没有出射面时，追踪得到的正入射反射比例仍约为 0.04。粗糙的表面会损失其中一小部分。
claim-veins_are_darker = 在逆光叶片的图像中，叶脉与叶肉的绿色通道亮度之比小于 1。
claim-margin_is_brighter = 在同一幅图中，较薄的叶缘与叶肉的绿色通道亮度之比大于 1。
claim-outline_ratio = 在同一幅图中，叶片的长宽比为 1.42。

## Code

code-transmittance = thickness 的单位为毫米，sigma 按每毫米计。光为正入射。
code-transmittance-reflected = F，即一个表面反射的比例。
code-transmittance-entered = 进入：其余的光进入叶片。
code-transmittance-one_pass = 穿过：exp(−τ)，与 6.1 课相同。
code-transmittance-left = 射出：第二个表面（若有）放出去的比例。
code-transmittance-first_pass = 三个比例相乘。
code-transmittance-gain = 增益 g，由下面的函数算出。
code-transmittance-through = 透过率 T。只有开启“计入多次往返”才乘上增益。
code-passes_gain = 被第二个表面反射回去的光还有机会。
code-passes_gain-round_trip = r：多穿过两次，多反射两次。
code-passes_gain-all_trips = 等比级数 1 + r + r² + …
input-times_nominal = 厚度 ÷ 标称厚度
