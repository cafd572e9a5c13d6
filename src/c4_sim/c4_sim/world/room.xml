<!-- What every game shares: the room and its people. Hands are added from hand.xml, the arm from its URDF, and a
     game's equipment by its Table. Nothing here is stepped: it is posed, drawn and checked for contact. -->
<mujoco model="c4">
  <compiler angle="radian" eulerseq="XYZ"/>
  <statistic extent="1" center="0 .3 .2"/>
  <visual>
    <global offwidth="640" offheight="480"/>
    <quality shadowsize="0" offsamples="0" numslices="20" numstacks="4" numquads="1"/>
    <map znear=".02" zfar="8"/>
    <headlight ambient=".46 .46 .46" diffuse=".32 .32 .32" specular="0 0 0"/>
  </visual>

  <!-- The arm's contype is 1, and a held piece's is 2. -->
  <default>
    <geom contype="0" conaffinity="0"/>
    <default class="obstacle"><geom conaffinity="3" group="3"/></default>
    <default class="shade"><geom rgba=".72 .73 .75 1" group="1"/></default>
    <default class="hand">
      <geom type="capsule" conaffinity="3" rgba=".84 .62 .50 1"/>
      <default class="visitor"><geom group="4"/></default>
    </default>
    <default class="sitter"><geom type="capsule" group="5"/></default>
  </default>

  <worldbody>
    <light directional="true" pos="0 1 2" dir=".25 -.45 -1" diffuse=".36 .36 .35" specular="0 0 0" castshadow="false"/>
    <geom name="table" type="box" pos="0 .3 -.1" size="2 2 .1" class="obstacle"/>
    <geom name="top" type="box" pos="0 .33 -.015" size=".62 .56 .015" rgba=".84 .84 .85 1"/>
    <geom name="wall" type="plane" pos="0 -.5 0" zaxis="0 1 0" size="4 3 1" rgba=".88 .92 .97 1"/>
    <body><geom name="floor" type="plane" pos="0 0 -.72" size="4 4 1" rgba=".50 .47 .44 1" group="2"/></body>

    <!-- Somebody seated, who faces -Y with their forearms on the table. The origin is under their chest. -->
    <body name="sitter" mocap="true" childclass="sitter">
      <geom name="sitter/sleeve/trunk" type="ellipsoid" pos="0 .02 .08" size=".19 .11 .30"/>
      <geom name="sitter/sleeve/shoulders" fromto="-.16 .01 .29 .16 .01 .29" size=".055"/>
      <geom name="sitter/skin/head" type="ellipsoid" pos="0 -.02 .47" size=".075 .09 .11"/>
      <geom name="sitter/sleeve/upper1" fromto="-.19 .01 .28 -.23 -.08 .06" size=".042"/>
      <geom name="sitter/sleeve/upper2" fromto=".19 .01 .28 .23 -.08 .06" size=".042"/>
      <geom name="sitter/sleeve/lower1" fromto="-.23 -.08 .06 -.08 -.16 .05" size=".034"/>
      <geom name="sitter/sleeve/lower2" fromto=".23 -.08 .06 .08 -.16 .05" size=".034"/>
      <geom name="sitter/skin/hands" type="ellipsoid" pos="0 -.18 .05" size=".08 .045 .035"/>
    </body>
  </worldbody>
</mujoco>
