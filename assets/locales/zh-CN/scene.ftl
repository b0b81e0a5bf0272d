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
    .tip = 解析式是快速的近似，不会在雾中投下阴影。路径追踪会跟踪每一次散射，噪声较大。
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
