title = Water: absorption
summary = Each metre of a liquid takes the same share of the light that is left, and a different share of each colour.
diagram = Each of four equal layers transmits half of what reaches it, so the light (curve) never quite runs out. If it kept falling at its first rate (dashed), it would be gone at the depth 1/σa.
code = The tracer multiplies a path's throughput by transmittance for each ray segment inside a medium. Here sigma is the lesson's σa. Double distance: optical_depth doubles, and each channel of the result is squared.

## Try this

step-1 = Double the depth, from 2 m to 4 m. The thick end turns a stronger cyan. In Numbers, the red transmittance falls from 0.497 to its square, 0.247.
step-2 = Make the water 40 m deep. Red runs out near the thin end, and green fades after it, so cyan turns to blue. At the thick end 14% of the green and 45% of the blue are left.
step-3 = Use the linear law at 4 m. Red now ends abruptly at 2.86 m, just before the three-quarter tick, and the colour hardly changes beyond that. Switch the law off and on to compare.
step-4 = Pour 6 cm of tea. It absorbs blue most and red least, so one liquid runs from pale yellow to deep orange: depth changes the hue as well as the brightness.
step-5 = Pour 4 cm of red wine. Green goes first, leaving pink, and then blue, leaving dark red. Now choose a colour of your own with the picker, and see which σa it takes.
preset-water = Clear water
preset-tea = Tea
preset-wine = Red wine

## Controls

absorption-thickness = Full depth d
    .tip = The depth of liquid that the wedge's thick end stands for. The thin end has none, and the ticks mark the quarters. The wedge itself keeps its size.
absorption-sigma_a = Absorption σa
    .tip = The rate per metre at which red, green and blue light are absorbed. After 1/σa metres, 37% is left.
absorption-linear = Linear fall-off
    .tip = Use the wrong law for comparison: each metre takes the same amount, not the same share, until nothing is left.
pick-colour = Colour at full depth
    .tip = Pick the colour that white light should have after the full depth. The exponential law is solved for it: σa = −ln(T)/d in each channel.

## Numbers

quantity-transmittance = Transmittance T
quantity-colour = Colour
quantity-optical_depth = Optical depth τ
quantity-mean_free_path = Mean free path 1/σa
quantity-magnification = Scale of the wedge
quantity-depth = Depth
quantity-exponential = Exponential
quantity-linear = Linear
band-depth = White light after each depth, from none (left) to the full depth (right)
table-by_depth = Transmittance by depth
    .tip = The red, green and blue left by each law, up to four times the full depth. The colour is the exponential law's. Wherever the depth doubles, the exponential figures are squared.
plot-laws = The two laws
    .tip = Solid curves are exponential, and dashed ones linear. Each pair starts with the same slope, but the linear one reaches 0 at 1/σa, where the exponential still has 0.37.

## Claims

claim-no_depth_passes_all = With no depth, all the light is transmitted: the largest difference between T and 1 is exactly 0.
claim-two_metres = Two metres of clear water transmit about half the red and most of the green and blue: T in each channel.
claim-double_depth_squares = Doubling the depth squares T: the largest difference between T at 4 m and the square of T at 2 m is 0.
claim-mean_free_path = The mean free path 1/σa of red light in clear water is 2.857 m.
claim-left_after_free_path = After one mean free path, the share of red light that is left is 1/e.
claim-linear_leaves_nothing = At that same depth, the share of red light that the linear law leaves is 0.
claim-traced_wedge_agrees = The traced wedge, given a refractive index of 1, agrees with the formula: the largest difference in T at five depths is 0.
