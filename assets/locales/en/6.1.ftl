title = Water: absorption
summary = Each metre of a liquid takes the same share of the light that is left, and a different share of each colour.
diagram = Drag the liquid's far face. The curves show how much red, green and blue is left on the way across the full depth d. The drawn width grows with the logarithm of d.
code = The tracer multiplies a path's throughput by the first function for each stretch inside a liquid. Double the distance: the optical depth doubles, and what is left is squared.

## Try this

step-1 = Double the depth. The thick end turns a stronger cyan, because the share of each colour that is left is squared.
step-2 = Make the water ten times deeper. Red now runs out at the thin end and green fades after it, so the wedge turns from pale cyan to deep blue.
step-3 = Use the wrong, linear law. Red now runs out altogether at 2.86 m, so the thick end is a harsher cyan, and hardly changes beyond the 3 m mark.
step-4 = Six centimetres of water are colourless. Pour tea, which absorbs blue most: the same wedge runs from pale yellow to deep orange.
step-5 = Pour ten times as much red wine. It turns from pink to dark red, for green goes first and then blue. Depth changes the hue as well as the brightness.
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

headline-double_depth_squares = Twice the depth squares what is left.
headline-mean_free_path = Red light gets about three metres into water.
headline-traced_wedge_agrees = The picture obeys the same law as the formula.

claim-no_depth_passes_all = With no depth, all the light is transmitted: the largest difference between T and 1 is exactly 0.
claim-two_metres = Two metres of clear water transmit about half the red and most of the green and blue: T in each channel.
claim-double_depth_squares = Doubling the depth squares T: the largest difference between T at 4 m and the square of T at 2 m is 0.
claim-mean_free_path = Red light goes 1/σa on average in clear water: the sum of T over every millimetre of the way, in metres.
claim-left_after_free_path = After one mean free path, the share of red light that is left is 1/e.
claim-linear_leaves_nothing = At that same depth, the share of red light that the linear law leaves is 0.
claim-traced_wedge_agrees = The traced wedge, given a refractive index of 1, agrees with the formula: the largest difference in T at five depths is 0.

## Code

code-transmittance = sigma is σa per metre, for red, green and blue. distance is in metres.
code-transmittance-optical_depth = τ: only this product matters.
code-transmittance-left = The Beer–Lambert law: the share of each colour that is left.
code-linear_falloff = The wrong law, which the switch puts in its place.
code-linear_falloff-remainder = Each metre takes the same amount, until there is nothing left.
input-share_of_depth = Distance ÷ full depth
