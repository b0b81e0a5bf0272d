title = 叶片：第二个表面
summary = 进入薄片的光可以从另一面射出。透过多少取决于厚度，而单凭厚度就能画出叶脉。
diagram = 第一个表面反射的比例为 F。其余的光穿过厚度 d，途中变弱，随后大多从第二个表面射出。少量的光往返一趟（虚线）后才射出。光线画成斜的，只是为了彼此分开。
code = transmittance 把 entered、one_pass 和 left 三个比例相乘。计入多次往返时，passes_gain 再把往返的光加上。把 thickness 设为 0，损失就只来自两个表面；把它调大，蓝光最先消失，然后是红光。

## Try this

step-1 = 把叶片减薄到 0.05 mm。它的颜色变得很淡：红光透过 75%，绿光 85%，蓝光 64%。只有粗厚的叶脉和叶柄还明显是绿的。
step-2 = 加厚到 0.6 mm。绿光仍能透过 34%，红光却只有 8%，蓝光只有 1%，主脉近乎黑色。拖动测量线的两端，让它横跨叶脉，再对照“读数”页中的两幅曲线图。
step-3 = 去掉出射面。T 降为 0，尽管太阳仍在背后，叶片却几乎全黑，只剩朝向你的那一面的微弱反射。
step-4 = 去掉叶绿素。厚度不再起作用，叶脉便随绿色一起消失。T 是 0.9231 而不是 1，因为两个表面仍在反射。
step-5 = 在没有叶绿素时，只算一次就穿过的光。T 从 0.9231 降到 0.9216，也就是 0.96²。变化太小，画面上看不出来，请看“读数”页。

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
label-thickness = 厚度
band-line = 从测量线的起点到终点，白光透过叶片后的颜色；纯白处在叶片之外
table-by_thickness = 各厚度的透过率
    .tip = 当前设置下红、绿、蓝三个通道的值。exp(−τ) 是穿过一次后剩下的比例；T 还计入了两个表面，它们会再拿走其中约 8%。
plot-line_thickness = 沿测量线的厚度
    .tip = 在画面中拖动测量线的两端。最高的峰是主脉，较低的峰是侧脉，细小的起伏是网脉。距离按 7 cm 长的真实叶片计。
plot-line_transmittance = 沿测量线的透过率
    .tip = 厚度的每个峰，在这里都是一个谷。按倍数算，蓝光降得最多，绿光降得最少，所以叶脉既更暗，也更绿。

## Claims

claim-transmittance = 叶片最容易透过绿光，而且越厚，各色光透过得越少：此厚度、此通道的 T。
claim-head_on = 正入射时，折射率为 1.5 的表面反射的比例 F₀ 为 0.04。
claim-clear_sheet = 计入所有往返后，透明薄片透过的比例为 (1 − F)/(1 + F)。
claim-extra_passes = 厚度为 0.2 mm 时，往返的光微不足道：它相对于一次穿过的光所增加的百分数小于 0.1。
claim-no_exit_no_light = 没有出射面时，各通道的 T 都恰好为 0。
claim-reflection_remains = 没有出射面时，追踪得到的正入射反射比例仍约为 0.04。粗糙的表面会损失其中一小部分。
claim-veins_are_darker = 在逆光叶片的图像中，叶脉与叶肉的绿色通道亮度之比小于 1。
claim-margin_is_brighter = 在同一幅图中，较薄的叶缘与叶肉的绿色通道亮度之比大于 1。
claim-outline_ratio = 在同一幅图中，叶片的长宽比为 1.42。
