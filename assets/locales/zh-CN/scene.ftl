## Kinds

kind-box = 长方体
kind-sphere = 球
kind-mesh = 网格
kind-diffuse = 哑光
kind-medium = 玻璃、液体或蜡
kind-uniform = 均匀
kind-built_in = 内置形状
kind-leaf = 叶片
kind-velvet = 天鹅绒
kind-paving = 石板铺地
kind-from_file = 模型自带
kind-atmosphere = 大气

## 场景参数

object-name = 名称
    .tip = 它在物体列表里的名字。
object-position = 位置
    .tip = x、y、z，单位为米；y 朝上。
object-rotation = 旋转
    .tip = 依次绕世界的 x、y、z 轴转过的角度。
object-scale = 缩放
    .tip = 沿物体自身各轴的倍数。负数表示镜像。
camera-position = 位置
    .tip = 眼睛所在的地方。
camera-look_at = 注视点
    .tip = 位于画面正中的点。
camera-fov = 视场角
    .tip = 画面下沿到上沿所张的角。
sun-elevation = 高度角
    .tip = 太阳高出地平线的角度。
sun-azimuth = 方位角
    .tip = 0° 朝向 −z，90° 朝向 +x。
sun-irradiance = 辐照度
    .tip = 正对太阳的表面收到的红、绿、蓝光。
sun-angular_radius = 角半径
    .tip = 太阳越大，影子越柔和。真实的太阳是 0.27°。
sky-radiance = 辐亮度
    .tip = 来自每个方向的红、绿、蓝光。
display-exposure = 曝光
    .tip = 每加一档，亮度加倍。样本会保留。
display-tone_mapping = 色调映射
    .tip = 像胶片那样柔和地压缩高光，并加上泛光和颗粒。关闭后，超过白色的部分直接截断。
display-bloom = 泛光
    .tip = 散成光晕的光所占的比例。
display-grain = 颗粒
    .tip = 用来掩盖平滑区域色带的细微噪声，以 255 级中的级数计。
box-size = 尺寸
    .tip = 各条棱的全长。
sphere-radius = 半径
    .tip = 直径的一半。
mesh-file = 文件
    .tip = 网格文件，路径从场景文件所在的文件夹算起。
diffuse-albedo = 反照率
    .tip = 红、绿、蓝光被反射的比例。
paving-albedo = 反照率
    .tip = 最浅色的石板反射红、绿、蓝光的比例。其他石板和接缝更暗。
paving-size = 石板尺寸
    .tip = 石板沿 z 方向的宽度。沿 x 方向的长度是它的 1.5 倍。
medium-eta = 折射率
    .tip = 水是 1.33，玻璃是 1.5；取 1 则看不到界面。
medium-abbe = 阿贝数
    .tip = 数值越小，色散越强：冕牌玻璃约为 64，水约为 56，火石玻璃约为 30。取 0 则没有色散。
medium-sigma_a = 吸收系数 σa
    .tip = 红、绿、蓝光每米被吸收的比例。
medium-sigma_s = 散射系数 σs
    .tip = 红、绿、蓝光每米平均散射的次数。
medium-g = 各向异性 g
    .tip = 散射角的平均余弦：大于 0 偏向前方，小于 0 偏向后方。
medium-linear = 线性衰减
    .tip = 光走过距离 d 后，剩余比例按 1 − σd（最小为 0）计算，而不是 exp(−σd)。这个规律是错的，仅供对比。

## 内置形状

built_in-form = 造型
    .tip = 从用公式生成的形状中选一种。
built_in-variant = 变体
    .tip = 决定造型的随机细节。叶片、枝条和楔形没有随机细节。
choice-leaf = 叶片
choice-twig = 枝条
choice-drape = 垂布
choice-candle = 蜡烛
choice-wedge = 楔形
choice-prism = 三棱镜
choice-half_disc = 半圆盘
choice-ring = 圆环
choice-conifer = 针叶树
choice-ridge = 山脊
choice-field = 原野
choice-seabed = 海床

## 叶片与天鹅绒

leaf-thickness = 厚度
    .tip = 薄片的标称厚度，与物体的大小无关。在内置叶片上，叶脉是它的好几倍厚，叶缘则更薄。
leaf-chlorophyll = 叶绿素
    .tip = 吸收系数的倍数。取 1 时，红、绿、蓝的吸收系数为每毫米 4.1、1.65、7.4；取 0 时完全不吸收。
leaf-all_passes = 计入多次往返
    .tip = 把在两个表面之间往返之后才射出的光也算上。关闭后，只算一次就穿过的光。
leaf-exit_surface = 出射面
    .tip = 让光从另一侧射出。关闭后，光完全透不过去，只剩第一个表面的反射。
velvet-albedo = 底布反照率
    .tip = 绒毛层下的底布反射红、绿、蓝光的比例。
velvet-pile_height = 绒毛高度
    .tip = 直立纤维的长度。绒毛越高，遮住的底布越多，绒光也越强；取 0 则只剩底布。
velvet-conserve_energy = 能量守恒
    .tip = 在反射光会多于入射光的地方把反射压低。关闭后使用原始波瓣，它在掠射时反射的光比收到的还多。
velvet-fibre_colour = 绒毛颜色
    .tip = 绒毛染的颜色，绒光也会带上它。白色绒毛的绒光是无色的。

## 雾

fog-beta = 消光系数 β
    .tip = 在高度 y = 0 处，雾每米散射或吸收光的比率。那里的能见度是 3.91/β。
fog-falloff = 高度衰减率 k
    .tip = 雾随高度变稀的快慢：每升高 1/k，密度降到原来的 37%。
fog-g = 各向异性 g
    .tip = 雾滴散射角的平均余弦。越接近 1，光晕越集中在太阳周围。
fog-omega = 单散射反照率 ω
    .tip = 光线损失的光当中，被散射而不是被吸收的比例。取 0 时，雾只会让景物变暗。
fog-method = 计算方法
    .tip = 路径追踪会跟踪每一次散射，所以有阴影和光柱。解析式是快速的近似，两者都没有。
fog-airlight_only = 只看空气光
    .tip = 隐去雾后面的景物，只显示雾本身送进眼睛的光。
choice-closed_form = 解析式
choice-traced = 路径追踪

## 海

sea-wind = 风速
    .tip = 波长和波高都与风速的平方成正比，所以波陡不变。风速为 8 m/s 时，最长的波长 40 m。
sea-chop = 尖锐度
    .tip = 水在水平方向摆动的幅度。取 0 是正弦波；取 1 时，每列波都让水做圆周运动。再调高，波峰会越来越尖，直至折叠。
sea-turbidity = 浊度
    .tip = 海水散射的强弱：每单位相当于每米 0.012。取 0 时只有吸收；调高后海床会变得朦胧。
sea-foam = 泡沫
    .tip = 在水面折叠的地方显示白色泡沫。这需要较高的尖锐度：取 1 时不会折叠。
sea-schlick = Schlick 近似
    .tip = 用简短的 Schlick 公式计算反射比例。关闭后，使用精确的菲涅耳公式。
sea-time = 时间
    .tip = 画面显示的是波浪在哪一时刻的样子。拖动它，可让波浪前进或倒退。
sea-level = 海平面
    .tip = 平静水面的高度 y。
sea-breaking = 提前破碎
    .tip = 真实的波浪还没折叠就会破碎。水面的面积被挤到约为这个比例时，就开始起泡沫；取 0 时只有折叠处才有泡沫。

## 光束

beam-position = 位置
    .tip = 光束起始圆面的中心。
beam-elevation = 仰角
    .tip = 光的前进方向高出水平面的角度；−90° 是竖直向下。
beam-azimuth = 方位角
    .tip = 光的前进方向：0° 朝向 −z，90° 朝向 +x。
beam-radius = 半径
    .tip = 光束宽度的一半，沿途保持不变。
beam-irradiance = 辐照度
    .tip = 正对光束的表面收到的红、绿、蓝光。

## Lamps

kind-point = 点光源
kind-spot = 聚光灯
object-emission = 自发光
    .tip = 物体外表面向各个方向发出的辐亮度，叠加在材质反射的光之上。大于 0 时，物体就是一盏灯。
object-texture = 贴图
    .tip = 与长方体或球体的颜色相乘的图片，适用于哑光、塑料或油漆、天鹅绒材质。
object-texture_size = 图片宽度
    .tip = 一张图片的宽度。为 0 时，一张图片正好铺满一个面或整个球面。
object-temperature = 色温
    .tip = 把它发出的光乘以该温度下黑体的颜色，亮度不变。烛光约 1900 K，白炽灯约 2700 K，日光约 6500 K。
point-intensity = 辐射强度
    .tip = 每球面度的功率。正对光源、相距 d 米的表面得到的辐照度是辐射强度 ÷ d²。
spot-angle = 光锥半角
    .tip = 从轴线到光锥边缘的角度。未旋转时，轴线朝下。
spot-blend = 边缘过渡
    .tip = 光锥半角中靠外的这一部分里，光逐渐变暗。取 0 则边缘锐利。

## Metal, rough glass and standard

kind-metal = 金属
kind-standard = 塑料或油漆
preset = 预设
    .tip = 把折射率和消光系数设为这种金属的实测值。
preset-custom = 自定义
preset-aluminium = 铝
preset-chromium = 铬
preset-copper = 铜
preset-gold = 金
preset-nickel = 镍
preset-silver = 银
preset-tungsten = 钨
metal-eta = 折射率 η
    .tip = 红、绿、蓝光复折射率的实部。
metal-k = 消光系数 k
    .tip = 复折射率的虚部。它比 η 大得越多，金属反射的光就越多。
metal-roughness = 粗糙度
    .tip = 取 0 是镜面。GGX 微表面的 α 等于粗糙度的平方。
metal-conserve_energy = 能量守恒
    .tip = 补回在微表面之间多次反射的光。关闭后，粗糙金属会偏暗。
medium-roughness = 粗糙度
    .tip = 取 0 是抛光表面，0.3 像磨砂玻璃。GGX 微表面的 α 等于粗糙度的平方。
medium-conserve_energy = 能量守恒
    .tip = 补回遇到不止一个微表面的光。关闭后，粗糙界面会偏暗。
standard-base_color = 基础色
    .tip = 光泽层下面的反照率；金属度为 1 时，则是反射光的颜色。
standard-metallic = 金属度
    .tip = 取 0 是塑料或油漆，取 1 是金属。
standard-roughness = 粗糙度
    .tip = 光泽层的粗糙程度，取 0 是镜面。GGX 微表面的 α 等于粗糙度的平方。
standard-ior = 折射率
    .tip = 决定光泽层在正入射时反射多少光：取 1.5 时为 4%。
standard-specular = 镜面反射强度
    .tip = 塑料光泽的倍数。取 0 则完全无光泽。
standard-clearcoat = 清漆层
    .tip = 覆盖在最上面的一层清漆的强度。
standard-clearcoat_roughness = 清漆粗糙度
    .tip = 清漆层的粗糙程度，取 0 是镜面。

## Image sky, lens and sampling

kind-image = 图像
sky-file = 文件
    .tip = 经纬度格式的 .hdr 或 .exr 图像，最上面一行是正上方。
sky-rotation = 旋转
    .tip = 图像正中一列的方位角：0° 朝向 −z，90° 朝向 +x。
sky-strength = 强度
    .tip = 图像辐亮度的倍数。
camera-aperture = 光圈直径
    .tip = 镜头的直径。直径越大，焦外越模糊；取 0 是针孔相机。画面亮度不变。
camera-focus_distance = 对焦距离
    .tip = 沿视线到清晰平面的距离。取 0 则对焦在注视点上。
sampling-reference = 参考模式
    .tip = 关闭所有近似，用来核对画面。蜡和海会慢得多，噪声也大得多。
sampling-strategy = 策略
    .tip = 光路寻找光源的方式：朝光源发出阴影光线，反弹后碰到光源，或用多重重要性采样结合两者。它只改变噪声，不改变均值。
sampling-sampler = 采样器
    .tip = Sobol 让一个像素的样本分布均匀，噪声下降得更快。随机样本彼此独立，误差是 s/√M。两者的均值相同。
choice-sobol = Sobol
choice-random = 随机
sampling-bounces = 反弹上限
    .tip = 每条光路最多散射这么多次。设上限会丢失光：设为 1 就只剩直接光。
choice-mis = 两者结合（MIS）
choice-light = 光源采样
choice-bsdf = BSDF 采样
choice-curtain = 帘幕

kind-code = 自己的代码
code-source = 源代码
    .tip = WGSL 代码，须有函数 brdf，还可以有 sample 和 pdf。
code-draft = 草稿
    .tip = 编辑器中尚有错误的内容。
