title = 雾：把光还回来
summary = 雾一边减弱后方景物的光，一边把别处的光散射给你，于是远处的东西渐渐融入空气的颜色。
diagram = 可拖动眼睛、山脊、太阳或雾的密度曲线（左）。山脊的光减弱到只剩比例 T，沿途的雾又把阳光（虚线）散射进同一条视线。高度和距离均为对数刻度。
code = 第一个函数累加一条光线沿途的雾，第二个用解析式算出雾的光。这条光线就是读数所用的视线：可在左侧设定它的高度、距离和仰角。

## Try this

step-1 = 让雾变浓。远处的山脊一道接一道地隐去，最后只剩最近的树和山丘。
step-2 = 让雾像 6.1 课的液体那样只吸收。风景和天空都沉入黑暗。光学厚度并没有变：雾之所以白茫茫，全靠散射的光。
step-3 = 只看雾本身的光。绿色的田野暗了下去，每道山脊却依然可见：你看到的只是它们前面有多少雾。
step-4 = 让雾滴不再主要向前散射，而是向各方向近乎均匀地散射。大片耀眼的白光退成均匀的灰色，只在太阳处留下一小块亮斑。
step-5 = 把太阳移到身后。向后散射的光很少，于是耀眼的暖色消失，只剩暗淡的蓝灰色天光。
step-6 = 你身在 60 m 高处，四周是毫不吸收光的浓雾。让雾随高度迅速变稀，山峰便在蓝天下清晰显现，白雾则沉在山谷里。
step-7 = 关闭“色调映射”。太阳周围柔和的光晕被截成一片没有层次的白斑，因为比白色更亮的部分现在看起来都一样。
step-8 = 解析式假定所有的雾都被照亮，连树后也不例外。改用路径追踪，左边两棵树便在雾中朝你投下一道暗影。

## Controls and panes

mist-sun_azimuth = 太阳方位角
    .tip = 从本课视点看，0° 时太阳在正前方，180° 时在身后。
mist-sun_elevation = 太阳高度角
    .tip = 太阳高出地平线的角度。太阳越低，阳光穿过的空气越多，颜色越红；穿过的雾也越多，亮度越低。
mist-compare = 比较两种方法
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
quantity-airlight = 读数视线上的空气光
quantity-field_brightness = 近处田野的亮度
quantity-forward_over_back = 雾滴：前向 ÷ 后向
quantity-warmth_ahead = 红 ÷ 蓝，正前方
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

headline-visibility = 在这片雾中，大约能看 650 m 远。
headline-black_ridge_tends_to_airlight = 只要够远，连黑色也与雾同色。
headline-bluer_away_from_sun = 太阳在身后时，雾色偏蓝。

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
claim-bluer_away_from_sun = 背向太阳时，天光占上风：该方向空气光的红 ÷ 蓝小于 1。

## Code

code-optical_depth = 光线从高度 height 出发，每米升高 slope，共走 distance。
code-optical_depth-lowest = 光线较低一端的高度。
code-optical_depth-density = 该处每米的消光。
code-optical_depth-thinning = 沿途的平均密度与较低一端的密度之比。光线水平时为 1。
code-optical_depth-depth = 光学厚度 τ。
code-along = depth 就是上面的 τ。sunlight 和 skylight 是到达雾层顶部的阳光和天光。
code-along-cos = 光线与太阳方向夹角的余弦。
code-along-hidden = 1 − exp(−τ)：所见之中雾占的比例。
code-along-direct = 同一个比例，但每一薄层都按能照到它的阳光加权。
code-along-scattered = 途中经过散射才到达那里的阳光。
code-along-from_sun = 相函数给出两者各有多少转向眼睛。
code-along-airlight = 阳光与天光之和，乘以 ω，即被散射而非被吸收的比例。
