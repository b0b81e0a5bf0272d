title = 蜡：多次散射
summary = 光在蜡里一次又一次地散射，从别处钻出来。蜡的透亮，正来自这种随机行走。
diagram = 可拖动蜡板的底面或平均步长 1/σs。这些是从侧面看到的真实行走轨迹：琥珀色的从顶面离开，蓝色的从底面离开，红色的被吸收。画面中的圆环圈住了从顶面离开的一半光。
code = 这个函数让一个光子走一步，这里的光子刚进入顶面。增大 u_path，它就走得更深：σs 为 0.5 时，取值超过 0.7，它便到达底面。

## Try this

step-1 = 在光晕上画出二十个光子的行走轨迹。每条都从光束处曲折地散开：琥珀色的从顶面返回，蓝色的从底面离开，红色的被吸收。示意图从侧面显示同样的轨迹。
step-2 = 把散射系数增至约五倍。光子的轨迹聚集在光束附近，宽而柔和的光晕连同圆环缩成一个小而亮的光斑，但逸出的光几乎和原来一样多。
step-3 = 把吸收增至十倍。示意图中提前结束、变成红色的轨迹多了许多。于是光晕变暗、变小，逸出的光也少得多。
step-4 = 给蜡加上会反射的表面。从内部斜射到表面的光被反射回去，于是示意图中的轨迹散得更开，圆环也变大了。从数字可以看到，逸出的光变少了，因为途中被吸收的更多。
step-5 = 提高折射率。逃逸锥变窄，光被困得更久，圆环再次变宽。
step-6 = 让红光散射最少、蓝光散射最多。三个圆环分得更开：蓝光留在光束附近，原本偏暖的中心因此变蓝，而红光走得最远。
step-7 = 把这块有色蜡板加厚。薄蜡板让大部分光透过，透射光颜色很浅，并在地面上照出一个亮斑。厚蜡板只让很少的光透过，从下面的色块可以看到，透射光呈深红褐色。

## Controls

wax-sigma_a = 吸收系数 σa
    .tip = 走过路程 d 后，剩余的光占 exp(−σa·d)。吸收增强时，走得远的光最先消失。
wax-sigma_s = 散射系数 σs
    .tip = 每毫米平均散射的次数。两次散射之间的平均步长是 1/σs。
wax-g = 各向异性 g
    .tip = 散射角的平均余弦。取 0 时各方向机会均等；接近 1 时光子几乎不偏转；小于 0 时倾向于向后散射。
wax-thickness = 厚度
    .tip = 蜡板的实际厚度。展品把它放大到 200 倍。
wax-interface = 介质界面
    .tip = 让蜡具有折射率，表面便会反射和折射。关闭后，光可以自由穿过表面。
wax-eta = 折射率 η
    .tip = 只在启用介质界面时起作用。折射率越高，逃逸锥越窄，困住的光越多。
wax-colour_sigma_a = 吸收随颜色变化
    .tip = 把红、绿、蓝光的 σa 分别乘以 1、2.6 和 5.6，使红光最经得起长途行走。
wax-colour_sigma_s = 散射随颜色变化
    .tip = 把红、绿、蓝光的 σs 分别乘以约 0.45、1 和 1.95，使红光的步子最大。
wax-tracks = 显示的轨迹数
    .tip = 在蜡板上画出多少条轨迹。剖面图中至少显示二十条。琥珀色的从顶面离开，蓝色的从底面离开，红色的被吸收。
wax-photons = 光子数
    .tip = “读数”页追踪多少个光子。光子增至四倍，各项 ± 减半。画面不受影响。

## Numbers

quantity-reflectance = 反射率 R
quantity-transmittance = 透过率 T
quantity-absorbed = 吸收比例 A
quantity-escape = 逸出率 R + T
quantity-median_radius = 顶面出射半径中位数
quantity-diffusion_length = 扩散长度 δ
quantity-transport_coefficient = 输运系数 σtr
quantity-specular = 入射时的镜面反射
quantity-escape_cone = 逃逸锥半角
quantity-boundary_hits = 每光子到达表面次数
quantity-total_reflections = 每光子全内反射次数
quantity-photons = 光子数
quantity-magnification = 展品放大倍数
quantity-across = 横向位置
quantity-height = 高度
quantity-radius = 半径
quantity-exitance = 单位面积的份额
quantity-top = 顶面
quantity-bottom = 底面
quantity-diffusion = 扩散理论
quantity-transmitted_colour = 透射光的颜色
quantity-drawn_out_of_top = 从顶面离开的轨迹
quantity-drawn_out_of_bottom = 从底面离开的轨迹
label-out_of_top = 从顶面离开
label-out_of_bottom = 从底面离开
label-absorbed = 被吸收
label-faces = 表面
label-diffusion = 扩散理论
plot-tracks = 轨迹的剖面图
    .tip = 从侧面看到的轨迹。光束从 (0, 0) 射入，每个拐角都是一次散射或反射。
plot-by_radius = 出射光随半径的变化
    .tip = 光束中的绿光从每平方毫米离开的份额，纵轴为对数刻度。虚线是 exp(−r/δ)/r，已缩放到与顶面的第四个点重合。薄板的上下两面都漏光，所以在远处低于虚线。
table-by_radius = 各半径上的出射光
    .tip = 在围绕光束的各个圆环上，绿光从每平方毫米离开的份额，不含入射时的镜面反射。“扩散理论”是无限大蜡块的曲线，已缩放到在第四行与“顶面”相等。

## Claims

headline-energy_adds_up = 所有的光，不是反射、透过，就是被吸收。
headline-scattering_shrinks_glow = 散射越强，光晕越小。
headline-red_glow_is_widest = 在有色的蜡中，红光扩散得最远。

claim-energy_adds_up = 启用介质界面时，光束的能量都有去处：画面的追踪器给出的 R + T，加上“读数”页随机行走中被吸收的比例。
claim-slab_reflectance = 画面的追踪器与不用随机数的倍加累加法一致：所示（σa、σs、g、η、厚度）下的反射率。
claim-slab_transmittance = 画面的追踪器与倍加累加法一致：所示（σa、σs、g、η、厚度）下的透过率。
claim-walk_matches_slabs = “读数”页的随机行走也是如此：它在这些反射率和透过率上的最大偏差，以标准误差计，小于 5。
claim-diffusion_length = 扩散长度与 2.4 mm 的板厚相当：默认设置下的 δ，单位为毫米。
claim-escape = 大部分光会重新离开这块薄板：默认设置下，或作所示改动后的 R + T。
claim-median_radius = 光离开的位置偏离入射点：默认设置下，或作所示改动后，顶面出射半径的中位数，单位为毫米。
claim-absorption_shrinks_glow = 吸收越强，光晕越小：σa = 0.2 与 0.05 时的半径中位数之比小于 1。
claim-glow_shrinks_less_than_delta = 光晕缩小得没有 δ 那么多：σa = 0.2 与 0.05 时的半径中位数之比，大于 δ 的相应比值。
claim-head_on = 界面会立即反射掉一小部分光束：η = 1.44 时正入射的反射率。
claim-escape_cone = 光只能从法线周围的一个圆锥内离开：所示折射率下，表面还能放出光的最大角度，单位为度。
claim-cone_share = 从内部射到表面的漫射光，有 1/η² 落在逃逸锥内：η = 1.6 时未被全内反射的比例。
claim-index_1_is_no_interface = 折射率接近 1 就如同没有界面：画面在 η = 1.001 时的 R + T，减去没有界面时随机行走的结果。
claim-coloured_escape = 吸收随颜色变化时，红光逸出最多，蓝光最少：所示通道的 R + T。
claim-escape_reddens = 吸收随颜色变化时，蜡板越厚越红：所示厚度下逸出率的红 ÷ 蓝。
claim-diffusion_lengths_differ = 两个系数都随颜色变化时，红光比蓝光扩散得远得多：红光与蓝光的 δ 之比。
claim-red_glow_is_widest = 两个系数都随颜色变化时，红色的光晕最宽：它的半径中位数除以另两色中较大的一个，大于 1。
claim-ratio_stays = 两个系数都随颜色变化时，逸出率的红 ÷ 蓝与 1.56 相差不超过 3%：它在所示厚度下的值。
claim-scattering_shrinks_glow = 散射增至四倍，光晕缩到一半以下：σs = 16 与 4 时的半径中位数之比小于 0.5。

## Code

code-step = 长度的单位为毫米。顶面位于 y = 0，蜡板在它下方。
code-step-position = 把光子移到那里。
code-step-u_path = 四个 0 到 1 之间的随机数。
code-step-free_path = 传播：−ln(1 − u)/σs，即到下一次散射的路程。
code-step-face = 前方那个表面的高度。
code-step-to_face = 到该表面的路程。
code-step-distance = 取两者中较短的。
code-step-path_length = 到目前为止的总路程。经过吸收，能量还剩 exp(−σa × 总路程)。
code-step-at_face = 到达表面为 1，发生散射为 0。
code-step-reflectance = 从内侧入射的菲涅耳反射率。在逃逸锥之外为 1。
code-step-leaves = 到达表面时，随机决定是离开还是反射。
code-step-mirrored = 若被表面反射，就取这个方向。
code-step-scattered = 若发生散射，就取这个按相函数采样的方向。
code-step-direction = 按实际情况二选一。
code-step-start = 光子的位置和前进方向。
input-u_path = 随机数 u_path
input-u_angle = 随机数 u_angle
input-u_azimuth = 随机数 u_azimuth
input-u_face = 随机数 u_face
