title = 海：会动的表面
summary = 几列行进的波叠加成海面。波面的倾斜决定了哪里映出天空，哪里能看进水中。
diagram = 每一小团水（圆点）都绕着自己的静止位置转圈，比相邻的一团稍慢一拍。圆点挤在一起形成尖窄的波峰，彼此相隔一个波长 λ；这个形状以速度 ω/k 前进。
code = position 对静止位置在 rest 的那团水，把六列主波叠加起来：每列波按余弦把它抬起，按正弦让它左右摆动。拖动时间滑块，看这个点如何转圈。增大 detail（网格单元的大小），最先消失的是短波。

## Try this

step-1 = 把尖锐度设为 0。水只做上下运动，波峰和波谷一样圆滑。再慢慢调高尖锐度，同时观察“读数”页中的波形剖面。
step-2 = 把尖锐度调到 3，从 14 m 高处俯看。波峰变尖，约 3.4% 的水面发生折叠。让波浪动起来，在最尖的波峰上找一闪而过的细条泡沫；开关“泡沫”，可以把它与波光区分开。
step-3 = 把风速降到 3 m/s，视点升到 14 m。最长的波从 40 m 缩短到 5.6 m，速度从 7.9 m/s 降到 3.0 m/s。脚下透出海床，远处的海面却像镜子。
step-4 = 把浊度调到 10。海床上的焦散光纹变淡，幽暗的深水却变亮了，因为光还没被吸收掉，就被散射了回来。
step-5 = 在较平缓的海里潜到水下 1.5 m，抬头看。折射把整个天空挤进一个张角约 97° 的圆锥，这就是斯涅尔窗。在它起伏的边缘之外，水面映出的是海水和海床。

## Controls

ocean-eye_height = 视点高度
    .tip = 视点高出平静水面多少。越高，俯视的角度越大；低于 0 时，视点在水下，朝上看。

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
