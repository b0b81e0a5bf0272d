title = 海：会动的表面
summary = 几列行进的波叠加成海面。波面的倾斜决定了哪里映出天空，哪里能看进水中。
diagram = 可拖动眼睛、波长 λ 或轨道宽度 q。蓝线是实际海面的剖面。F 是平静水面对视野正中那条光线的反射比例。椭圆是最长的波中一小团水的轨道，已经放大。
code = 这个函数逐列叠加各波，把一小团水带离静止位置。海面运动时，这个点就会转圈。网格单元变大时，最先略去的是短波。

## Try this

step-1 = 加大风速。闪着细碎光点的涟漪变成了大浪，波光连成一片；而且波越长，走得越快。按“播放/暂停”看它们动起来。
step-2 = 尖锐度为 0 时，水只上下运动。取 3 时，水还会水平摆动，波峰因此变尖。最尖的波峰发生折叠，出现细条泡沫。
step-3 = 真实的波浪在折叠之前就会破碎。让水面被压缩到原面积的一半时就起泡沫，寥寥几道泡沫便扩展成片片白浪。
step-4 = 从高处俯瞰平静的海，能透过水面看到绿色的海床和礁石。降低视点，水面就成了镜子，映出群山的倒影。
step-5 = 让海水变浑。海床上的网状光纹变淡，幽暗的深水却变成更亮的蓝色，因为光还没被吸收，就被散射了回来。
step-6 = 潜入水下向上看。折射把整个天空挤进头顶的一块圆形区域，这就是斯涅尔窗。在它起伏的边缘之外，水面映出下方绿色的水体。

## Controls

ocean-eye_height = 视点高度
    .tip = 视点高出平静水面多少。视线朝向前方 20 m 处的水面；低于 0 时，视点在水下，朝上看。
ocean-sun_azimuth = 太阳方位角
    .tip = 约 −38° 时太阳在前方，海面波光粼粼；约 150° 时太阳在身后，泡沫更显眼。
ocean-sun_elevation = 太阳高度角
    .tip = 太阳高出地平线的角度。太阳越低，照到海床的光越少。

## Numbers

quantity-folded_share = 水面的折叠比例
quantity-time = 海面读数对应的时刻
quantity-folded_pixels = 海面像素的折叠比例
quantity-mean_underwater_path = 水下平均路程
quantity-frame_time = 每帧耗时
quantity-resolution = 内部分辨率
quantity-wavelength = λ
quantity-wavenumber = k
quantity-angular_frequency = ω
quantity-phase_speed = 相速
quantity-angle = 入射角 θ
quantity-schlick = Schlick
quantity-exact = 精确
quantity-reflected = 反射比例 F
quantity-along = 沿 x 的距离
quantity-height = 高度
quantity-longest_wave = 最长波的波长
quantity-its_speed = 最长波的速度
quantity-view_angle = 视野正中的 θ
quantity-reflected_ahead = 该处静水的反射比例
quantity-scattering_path = 两次散射间的路程
quantity-sky_cone = 天空的张角
quantity-foam_share = 泡沫占水面的比例
label-exact = 精确
label-schlick = Schlick
label-surface = 水面
table-waves = 六列主波
    .tip = 当前风速下的波长 λ、波数 k = 2π/λ、角频率 ω = √(g·k) 和相速 ω/k。波长增至四倍，速度增至两倍。
table-fresnel = 水面反射的比例
    .tip = 光从空气中射来、与法线成 θ 角时的 F，分别用 Schlick 近似和精确的菲涅耳公式（折射率 1.333）算出。
plot-fresnel = 反射随角度的变化
    .tip = 与法线的夹角在约 60° 以内时，水面反射很少；到 90° 则全部反射。Schlick 曲线紧跟精确曲线，但并不完全重合。
plot-profile = 波形剖面
    .tip = 取静止时排成直线、长度等于最长波长的一排水，画出它们在海面读数对应的时刻被主波带到了哪里。两轴的比例不同。曲线打圈的地方就是折叠。

## Claims

headline-crest_speed = 波长决定波速。
headline-exact_grazing = 掠射时，水面几乎是一面镜子。
headline-foam_only_on_folds = 泡沫来自折叠，而非浪高。

claim-dispersion = 每列主波都满足 ω² = g·k：从运动的海面上测出 ω 和 k，所示波长的 ω²/k 就是 g，单位为 m/s²。
claim-crest_speed = 用光线在相隔一秒的两个时刻找出 40 m 长波的波峰，测得的速度（m/s）等于 ω/k。
claim-schlick_head_on = 正入射时，Schlick 公式给出的反射比例为 F₀ = 0.02。
claim-schlick_grazing = 与法线成 89° 时，Schlick 公式给出的反射比例为 0.917。
claim-exact_grazing = 与法线成 89° 时，精确的反射比例略低，为 0.896。
claim-normals_match = 由导数求得的主波法线与有限差分的结果一致：两者的最大夹角（弧度）接近 0。
claim-no_folds_at_chop_1 = 尖锐度为 1 时，水面的折叠比例恰好为 0。
claim-folds_at_chop_3 = 尖锐度为 3 时，水面的折叠比例（按静止时的面积计）约为 0.034。
claim-foam_appears = 尖锐度为 3 时出现泡沫：从上方看，随泡沫开关而改变的像素数大于 0。
claim-foam_only_on_folds = 泡沫出现在且只出现在 J ≤ 0 处：有无泡沫与是否折叠不一致的像素数为 0。
claim-crests_are_high = 强风掀起很高的波峰：视野中最高的波峰高出平静水面的米数。
claim-no_foam_on_high_crests = 波峰再高也不会因此起泡沫：同样的风速下，尖锐度为 1 时，有泡沫的像素数为 0。

## Code

code-position = rest 是这团水静止时的位置。detail 是网格单元的大小，单位为米。
code-position-point = 目前的位置：静止位置加上到这一列为止各波的位移。
code-position-wave = 依次处理六列主波。
code-position-sin = 对此时此地的相位 φ = k·x − ω·t 求值。
code-position-amplitude = 振幅 a，单位为米。波短到网格无法表示时，它渐变为 0。
code-position-sway = 沿波前进方向的水平摆动，幅度由尖锐度缩放。
code-position-lift = 竖直运动，与摆动相差四分之一周期，两者合成一条轨道。
input-wave = 叠加到第几列波
input-rest_x = 静止位置 x
input-detail = 网格单元
