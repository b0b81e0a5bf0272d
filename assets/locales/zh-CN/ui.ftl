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
    .tip = 按现在显示的样子保存画面。
dismiss = 知道了
worker-failed = 一项计算因内部错误而中止：{ $cause }
status = { $state }  ·  每像素样本数：{ $samples }  ·  每秒 { $speed } 百万条光路  ·  { $size }  ·  { $simd }，{ $threads } 个线程
state-starting = 正在启动…
state-draft = 草图
state-refining = 细化中
state-paused = 已暂停
state-converged = 已完成
flight-keys = 右键拖动：环视  ·  W A S D：移动  ·  Q E：降、升  ·  Shift：加速  ·  滚轮：速度 { $speed } m/s
pane-picture = 画面
cannot-be-estimated = 只有一条光路，无法估计
magnifier = 放大镜
    .tip = 指针下的像素，各窗格位置相同。数字是正中像素的线性红、绿、蓝值。

## 保存

save-as = 另存为
browse = 浏览…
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
welcome = 点课程旁的“前往”开始学习，也可以四处飞行、改变光照。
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
