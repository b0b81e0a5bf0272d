title = 雾：把光还回来
summary = 雾一边减弱后方景物的光，一边把别处的光散射给你，于是远处的东西渐渐融入空气的颜色。
diagram = 山脊的光在到达眼睛的途中被减弱；沿途的雾又把阳光（虚线）散射进同一条视线。越靠近地面，雾越浓。
code = 函数 optical_depth 不用循环就能算出一条光线沿途的雾。光线水平时，distance 加倍，τ 也加倍；增大 height，τ 就减小。把 slope 设为 1 再拉长光线：光线渐渐升出雾层，τ 趋于定值。

## Try this

step-1 = 把 ω 设为 0，让雾像 6.1 课的液体那样只吸收。日轮之下，整片风景沉入黑暗。光学厚度并没有变：雾之所以白茫茫，全靠散射的光。
step-2 = 只看空气光。近处的田野暗了下去，山脊却一道不少，一道比一道淡。它们表面的光已被隐去，你看到的只是它们前面有多少雾。
step-3 = 把太阳移到身后。向后散射的光很少，耀眼的暖色于是变成暗淡的蓝灰色。在“读数”页比一比朝向太阳和背向太阳时空气光的红 ÷ 蓝。
step-4 = 让雾浓而低矮，再升到 45 m 高。山峰露了出来，山谷里仍灌满了雾。虽然 β 增至三倍多，水平 400 m 的 τ 却从 2.36 降到 0.84。
step-5 = 在更浓、更低矮的雾层中比较解析式与路径追踪。追踪的画面起初噪声很大，请等它稳定下来。只有它才算得出树和山脊投在雾中的影子。差值图中，橙色表示解析式偏亮，蓝色表示偏暗。

## Controls and panes

mist-sun_azimuth = 太阳方位角
    .tip = 从本课视点看，0° 时太阳在正前方，180° 时在身后。
mist-sun_elevation = 太阳高度角
    .tip = 太阳高出地平线的角度。太阳越低，阳光穿过的空气越多，颜色越红；穿过的雾也越多，亮度越低。
mist-compare = 比较两种算法
    .tip = 并排显示解析式的结果、路径追踪的结果和两者之差。
mist-tone_mapping = 色调映射
    .tip = 柔和地压缩高光，并加上泛光、抖动和颗粒。关闭后，比白色更亮的部分直接截断。
mist-eye_height = 视点高度
    .tip = 本课视点的高度，读数所用的视线也从这里出发。越高，雾越稀。
mist-distance = 读数所用的距离
    .tip = 读数所用视线的长度 d。色条和距离曲线画到它的两倍。画面不受影响。
mist-view_elevation = 读数所用的仰角
    .tip = 读数所用的视线向上抬起多少；0° 为水平。画面不受影响。
pane-closed_form = 解析式
pane-traced = 路径追踪
pane-difference = 解析式 − 路径追踪

## Numbers

quantity-optical_depth = 雾的光学厚度 τ
quantity-transmission = 透过率
quantity-visibility = 地面能见度
quantity-warmth_toward_sun = 红 ÷ 蓝，朝向太阳
quantity-warmth_away_from_sun = 红 ÷ 蓝，背向太阳
quantity-sun_depth_fog = 到太阳的 τ：雾
quantity-sun_depth_air = 到太阳的 τ：空气，绿光
quantity-sun_depth_ozone = 到太阳的 τ：臭氧，绿光
quantity-disc_pixels = 720p 下日轮的像素宽度
quantity-clipped_share = 被截断的像素
quantity-grain = 颗粒，按 255 级计
quantity-distance = 距离
quantity-tau = τ
quantity-transmitted = 表面
quantity-airlight_share = 空气
quantity-colour = 颜色
quantity-black_ridge = 黑色山脊
quantity-brightness = 亮度或比例
quantity-forward = 前向
quantity-sideways = 侧向
label-transmission = 透过率
label-mie = 米氏
label-rayleigh = 瑞利
label-mixture = 混合
band-ridge = 一道黑色山脊，从眼前（左）退到读数距离的两倍处（右）
table-by_distance = 各距离上的雾
    .tip = “表面”是 exp(−τ)，即表面光的权重；“空气”是余下的部分，即空气光的权重。黑色山脊自己不反光，所以它的颜色和红、绿、蓝值全是空气光。
plot-by_distance = 黑色山脊随距离的变化
    .tip = 彩色曲线是黑色山脊前方的空气光。随着透过率（虚线）下降，它们逐渐变平：τ 足够大以后，雾再多也几乎没有区别。
plot-phase = 相函数
    .tip = 光从左边射来，在原点散射。曲线到原点的距离表示有多少光射向该方向，采用对数刻度：0 代表每球面度 0.001，每远一个单位增至十倍。雾用的是混合后的曲线。

## Claims

claim-depth_matches_quadrature = τ 的公式与把 400 m 分成 20000 小步求和的结果一致，水平光线也不例外：所示斜率下两者之比。
claim-depth_at_400 = 雾挡住了最远那道山脊的大部分光：在 2 m 高处，水平 400 m 的 τ。
claim-visibility = 对比度在距离 3.91/β 处降到 2%：渲染地面高度上的一堵墙，它的光只剩 2% 时的距离，单位为米。
claim-sun_depth_fog = 低处的太阳要穿过很长一段雾：从眼睛朝向高度角 14.5° 的太阳，雾的 τ。
claim-sun_depth_air = 整个大气层挡掉的光少得多：朝向同一个太阳，大气对绿光的 τ，不含臭氧。
claim-phase_integrates_to_1 = 相函数既不增加光，也不减少光：它对所有方向的积分。
claim-forward_over_back = 雾滴主要向前散射：g = 0.85 时，米氏散射瓣在正前方与正后方的值之比。
claim-black_ridge_tends_to_airlight = 远处的黑色物体呈现空气光的亮度：3 km 外黑墙的渲染亮度与完整空气光之比。
claim-black_without_scattering = 只吸收的雾不会添加光：ω = 0 时，400 m 外黑墙的渲染亮度。
claim-contrast_falls = 对比度按 exp(−τ) 下降：所示距离上的 1 − 黑墙亮度 ÷ 完整空气光。
claim-warmer_toward_sun = 朝向太阳的空气光更暖：该方向的红 ÷ 蓝除以相反方向的这一值，大于 1。
claim-traced_transmission = 路径追踪的雾透过 exp(−τ) 的光：ω = 0 时，以 45° 仰角看亮度为 1 的天空，所得的亮度。
claim-few_pixels_clip = 色调映射保住了高光：有通道达到 255 的像素所占比例小于 0.005。
claim-grain = 平滑的天空带有 1 到 3 级颗粒：其细微噪声的标准差，按 255 级计。
claim-no_bands = 平滑的天空没有色带：相邻像素级数相同的比例小于一半。
