## Controls

boxes-paths = 每像素光路数 M
    .tip = 每个像素对多少条光路取平均。光路越多，噪声越小，耗时也越长。
boxes-bounces = 反弹上限
    .tip = 一条光路最多在表面上反弹几次。取 1 时只有直接光。上限会丢掉更长光路带来的光，造成偏差。
boxes-turning = 半球采样
    .tip = 光路如何采样下一个方向。余弦加权采样偏向法线附近，均匀采样对各方向一视同仁。两者的均值相同。
boxes-boxes = 箱子数量
    .tip = 地面上放几个白箱子。箱子越多，可供光来回反弹的缝隙就越多。
boxes-sky_strength = 天光强度
    .tip = 天空亮度的倍数。取 0 时，太阳是唯一的光源。
boxes-sun_azimuth = 太阳方位角
    .tip = 让太阳绕着箱子转动，阴影随之移动。
boxes-eye_azimuth = 视点方位角
    .tip = 让本课的视点绕着箱子转动。表格的数据就从这个视点测得。
boxes-eye_elevation = 视点仰角
    .tip = 视点高出水平面的角度。取 90° 时垂直俯视。
boxes-sun_elevation = 太阳高度角
    .tip = 太阳高出地平线的角度。太阳越低，影子越长。
choice-cosine = 余弦加权
choice-uniform = 均匀

## Panes

pane-one_path = 单条光路
pane-mean = 均值，M = { $samples }

## Numbers

quantity-paths = M
quantity-mean = 均值
quantity-rms_error = 均方根误差
