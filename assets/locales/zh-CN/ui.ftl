## 界面

language-name = 中文
theme-light = 浅色
theme-dark = 深色
interface-scale = 界面大小
pause = 暂停
    .tip = 不再增加样本。画面仍会跟随相机。
resume = 继续
restart = 重新开始
    .tip = 丢掉已有的样本，看画面重新成形。
save-png = 保存 PNG…
dismiss = 知道了
worker-failed = 一项计算因内部错误而中止：{ $cause }
status = { $state }  ·  每像素样本数：{ $samples }  ·  每秒 { $speed } 百万条光路  ·  { $size }  ·  { $simd }，{ $threads } 个线程
state-starting = 正在启动…
state-draft = 草图
state-refining = 细化中
state-paused = 已暂停
state-converged = 已完成
flight-keys = 左键拖动：环绕  ·  右键拖动：环视  ·  W A S D：移动  ·  Q E：降、升  ·  Shift：加速  ·  滚轮：速度 { $speed } m/s
pane-picture = 画面
cannot-be-estimated = 只有一条光路，无法估计
magnifier = 放大镜
    .tip = 指针下的像素，各窗格位置相同。数字是正中像素的线性红、绿、蓝值。

## 保存

save-as = 另存为
save = 保存
replace = 替换
cancel = 取消
file-exists = 已有同名文件。
saved = 已保存 { $path }

## 课程

garden = 花园
    .tip = 收起课程面板，显示普通画面和场景检查器。
switch-lesson = 第 { $id } 课
    .tip = 打开或关闭这一课。它的设置会保留。
go = 前往
    .tip = 飞到这一课的展品前，并换上它的光照。
go-to-lesson = 前往 { $id }
controls = 参数
reset = 重置{ $name }
reset-to = 重置为 { $value }
reset-all = 全部重置
no-limit = 不限
tab-learn = 学习
tab-code = 代码
tab-numbers = 读数
tab-claims = 判据
try-this = 动手试试
set-up-step = 设好第 { $number } 步
code-is-live = 这就是正在运行的源代码。几条光路同时追踪，每个 Float 为每条光路各存一个数；别的代码用分支的地方，这里用 select 逐条挑选。
inputs-and-outputs = 输入与输出
measuring = 正在测量…
figures-stale = 已过时，正在重新测量…
figures-refining = 初步结果，正在细化…
figures-final = 按当前设置，只对展品本身测得。
figures-on-screen = 以下取自当前画面：
copy-csv = 复制
save-csv = 保存 CSV…
label-red = 红
label-green = 绿
label-blue = 蓝

## 判据

claims-about = 每条判据都在固定设置下当场测量。含随机因素的，容差里包括五倍标准误。
claims-summary = { $total } 条判据中有 { $passed } 条成立
claims-again = 换个种子再测
claims-verdict = 结论
claims-measured = 实测
claims-expected = 预期
claims-statement = 判据
verdict-holds = 成立
verdict-fails = 不成立
claim-same_seed_same_bits = 种子相同，结果逐位相同：两次渲染中不同的像素数。
claim-no_invalid_pixel = 没有无效、为负或未写入的样本：这类样本的个数。
claim-picture_not_black = 画面不是全黑：它的平均亮度。
claim-normals_face_the_ray = 每个交点的法线都迎着光线：不满足的像素数。

## 检查器

inspector = 检查器
welcome = 单击标签或参加导览即可开始。单击物体可以编辑它，也可以把模型文件拖进窗口。
objects = 物体
unnamed = 物体 { $number }
shape = 形状
material = 材质
kind = 类型
sun = 太阳
has-sun = 场景中有太阳
sky = 天空
camera = 相机
display = 显示

## Files

file = 文件
examples = 示例场景
example-garden = 花园
example-sunset = 海上日落
example-still_life = 玻璃、蜡与天鹅绒
example-forest = 林间光束
open = 打开
open-scene = 打开…
save-scene = 保存
save-scene-as = 另存为…
import = 导入模型…
export = 导出图像…
quit = 退出
close = 关闭
working = 正在处理…
reloaded = 已重新载入 { $path }
imported = 已导入 { $name }：{ $triangles } 个三角形。
left-out = 以下内容不受支持，已略去：{ $parts }。
left-out-materials = 材质与贴图
left-out-animations = 动画
left-out-skins = 蒙皮
left-out-morph_targets = 变形目标
left-out-lines = 点与线
unsaved-title = 尚未保存的更改
unsaved = { $path } 中有尚未保存的更改。
discard = 放弃更改
conflict-title = 文件已被修改
conflict = { $path } 已被其他程序修改，而这里也有尚未保存的更改。
keep-editing = 继续编辑
overwrite = 用我的版本覆盖
reload = 重新载入并放弃我的更改
recovery-title = 恢复未保存的工作
recovery = 上次 Raygarden 意外退出时，对 { $path } 的更改还没有保存。
restore = 恢复
export-title = 导出图像
export-size = 像素尺寸
export-samples = 每像素样本数
export-format = 格式
export-sequence = 序列
export-single = 单张图像
export-range = 起止值
export-frames = 图像张数
export-about = PNG 是窗口收敛后显示的画面，EXR 保存线性均值。导出期间可以继续操作。
export-go = 导出…
cancel-export = 停止导出
export-running = 导出尚未完成，现在退出会将其中止。
keep-exporting = 继续导出
stop-and-quit = 停止并退出
export-cancelled = 导出已停止。

## Editing

undo = 撤销
redo = 重做
focus = 聚焦
duplicate = 复制
delete = 删除
add = 添加
too-many-objects = 场景中的物体数量已达上限。
part-of-exhibit = 它属于第 { $id } 课的展品，由该课的控件决定。你可以移动整件展品，或复制这个部件再编辑副本。
lesson-enabled = 已开启
    .tip = 该课的展品是否出现在场景中。
lesson-position = 展品位置
    .tip = 整件展品及其视点所在的位置。
make-it = 变成
look-wax = 蜡
look-glass = 玻璃
look-velvet = 天鹅绒
look-leaf = 叶片
fog = 雾
has-fog = 场景中有雾
sea = 海
has-sea = 场景自带的海
beam = 光束
has-beam = 场景自带的光束
viewpoints = 视点
save-view = 保存当前视点
view-number = 视点 { $number }
viewpoint-name = 名称
    .tip = 它在视点列表中的名称。
display-denoise = 降噪
    .tip = 样本较少时平滑窗口画面，并随样本增多而淡出。读数和导出都不使用它。

## Tools

canvas = 场景
tour = 导览
    .tip = 按顺序参观全部课程。
tour-stop = 第 { $number } 站，共 { $total } 站
end-tour = 结束导览
previous = 上一个
next = 下一个
visit-exhibit = 参观 { $id }
labels = 标签
play-pause = 播放/暂停
    .tip = 让波浪停下，画面便会收敛。
tool-move = 移动
    .tip = 单击物体，再拖动手柄来移动它。
tool-turn = 旋转
    .tip = 单击物体，再左右拖动手柄，使它绕该轴旋转。
tool-scale = 缩放
    .tip = 单击物体，再拖动手柄来拉伸它。
tool-probe = 探针
    .tip = 单击一个像素，查看形成它的光路，然后绕着它们飞行观察。
shown-picture = 画面
shown-direct = 直接光
shown-indirect = 间接光
shown-standard_error = 标准误
shown-depth = 深度
shown-normal = 法线
shown-albedo = 反照率
pin = 固定
    .tip = 保留当前画面，随意修改后再作比较。
unpin = 取消固定
compare-wipe = 滑动
    .tip = 拖动两幅画面之间的分界线。
compare-flip = 切换
    .tip = 每单击一次就换成另一幅画面。
compare-difference = 差值
    .tip = 当前的原始画面减去固定的画面，取绿色通道。
compare-pinned = 固定的画面
compare-now = 当前画面
compare-rms = 均方根差：{ $value }

## The probe

probe-title = 像素 { $x }, { $y }
probe-about = 这是单击时的场景中该像素的前 { $samples } 条光路。飞到旁边可以从侧面观察。图表取红、绿、蓝的平均值。
probe-mean = 它们的均值，即像素值
probe-path = 单条光路
probe-brightest = 最亮的
probe-event = 事件
    .tip = 发生了什么。对应的光线用同样的颜色画出。
probe-throughput = 通量系数
    .tip = 这段光线末端的光能到达相机的比例。俄罗斯轮盘赌可能使它增大。
probe-contribution = 贡献
    .tip = 这一事件给光路的值增加的光。
probe-total = 事件位置：{ $place }。光路的值：{ $value }
event-camera = 相机光线
event-reflection = 反射
event-refraction = 折射
event-scattering = 散射
event-shadow_ray = 阴影线
event-escape = 逸出
event-ended = 终止
plot-histogram = 各条光路的值
plot-running_mean = 累计均值
quantity-path_value = 值
quantity-path_count = 光路数
label-brightness = 亮度
label-error_band = ± 标准误

## Parts of the exhibits

part-box = 方块
part-wedge = 液体楔
part-table = 台面
part-screen = 白屏
part-tick = 刻度
part-sea_bed = 海床
part-rock = 礁石
part-leaf = 叶片
part-twig = 枝条
part-planter = 花盆
part-drape = 帷幔
part-rail = 横杆
part-post = 立柱
part-plate = 平板
part-stand = 底座
part-field = 田野
part-ridge = 山脊
part-conifer = 针叶树
part-slab = 蜡板
part-lamp = 灯
part-arm = 悬臂
part-mast = 支杆
part-leg = 支脚
part-candle = 蜡烛
part-wick = 烛芯
