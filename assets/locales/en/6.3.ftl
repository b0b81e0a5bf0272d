title = Leaf: a second surface
summary = Light that enters a thin sheet can leave by the far side. How much does depends on the thickness, which alone draws a leaf's veins.
diagram = The first surface reflects a share F. The rest is dimmed on its way across the thickness d, and most of it leaves by the second surface. A little goes back and forth (dashed) and leaves later. The rays are slanted only to keep them apart.
code = transmittance multiplies three shares: entered, one_pass and left. With all passes on, passes_gain adds the round trips. Set thickness to 0, and only the two surfaces take anything; raise it, and blue goes first, then red.

## Try this

step-1 = Thin the leaf to 0.05 mm. It turns very pale, transmitting 75% of the red, 85% of the green and 64% of the blue. Only the thick veins and the stalk stay clearly green.
step-2 = Thicken it to 0.6 mm. It still transmits 34% of the green, but only 8% of the red and 1% of the blue, and the midrib is nearly black. Drag the line's ends across the veins and compare the two plots in Numbers.
step-3 = Take the exit surface away. T drops to 0 and the leaf goes nearly black, although the sun is still behind it. Only the faint reflection from the side that faces you remains.
step-4 = Remove the chlorophyll. The veins vanish with the green, because thickness no longer matters. T is 0.9231, not 1: the two surfaces still reflect.
step-5 = With no chlorophyll, count only the first pass. T falls from 0.9231 to 0.9216, which is 0.96². Look in Numbers, since the change is too small to see in the picture.

## Controls

backlit-from_x = Line start, across
    .tip = How far the line's start is from the midrib, in lengths of the blade. You can also drag it in the picture.
backlit-from_y = Line start, along
    .tip = Where the line starts, from 0 at the blade's base to 1 at its tip. You can also drag it in the picture.
backlit-to_x = Line end, across
    .tip = How far the line's end is from the midrib, in lengths of the blade. You can also drag it in the picture.
backlit-to_y = Line end, along
    .tip = Where the line ends, from 0 at the blade's base to 1 at its tip. You can also drag it in the picture.

## Numbers

quantity-transmittance = Transmittance T
quantity-colour = Colour
quantity-optical_depth = Optical depth τ
quantity-magnification = Magnification
quantity-along_line = Along the line
quantity-thickness = Thickness
quantity-one_pass = exp(−τ)
label-thickness = Thickness
band-line = White light after the leaf, from the line's start to its end; plain white is off the blade
table-by_thickness = Transmittance by thickness
    .tip = Red, green and blue at the present settings. exp(−τ) is what one crossing leaves; T also counts the two surfaces, which take about 8% of that.
plot-line_thickness = Thickness along the line
    .tip = Drag the line's ends in the picture. The midrib makes the tallest peak, the side veins lower ones, and the fine net small bumps. Distances are those on a real blade, 7 cm long.
plot-line_transmittance = Transmittance along the line
    .tip = Each peak in thickness is a dip here. Blue falls by the largest factor and green by the smallest, so the veins are both darker and greener.

## Claims

claim-transmittance = A leaf transmits green best, and less of every colour as it thickens: T at this thickness, in this channel.
claim-head_on = Head on, the share F₀ that a surface of index 1.5 reflects is 0.04.
claim-clear_sheet = With all passes counted, the share that a clear sheet transmits is (1 − F)/(1 + F).
claim-extra_passes = At 0.2 mm the extra passes hardly matter: what they add, in percent of the first pass, is below 0.1.
claim-no_exit_no_light = With no exit surface, T is exactly 0 in every channel.
claim-reflection_remains = With no exit surface, the traced share that is reflected head on is still about 0.04. The rough surface loses a little of it.
claim-veins_are_darker = In a picture of the backlit leaf, the veins' green brightness divided by the blade's is below 1.
claim-margin_is_brighter = In that picture, the thin margin's green brightness divided by the blade's is above 1.
claim-outline_ratio = In that picture, the blade's length divided by its width is 1.42.
