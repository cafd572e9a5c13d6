<!-- What every game shares: the room and a person's hand. The arm is added from its URDF, and a game's equipment by
     its Table. Nothing here is stepped: it is posed, drawn and checked for contact. -->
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
    <default class="shade"><geom rgba=".72 .73 .75 1"/></default>
    <default class="skin"><geom type="capsule" conaffinity="3" rgba=".84 .62 .50 1"/></default>
  </default>

  <worldbody>
    <light directional="true" pos="0 1 2" dir=".25 -.45 -1" diffuse=".36 .36 .35" specular="0 0 0" castshadow="false"/>
    <geom name="table" type="box" pos="0 .3 -.1" size="2 2 .1" class="obstacle"/>
    <geom type="box" pos="0 .33 -.015" size=".62 .56 .015" rgba=".84 .84 .85 1"/>
    <geom type="plane" pos="0 -.5 0" zaxis="0 1 0" size="4 3 1" rgba=".88 .92 .97 1"/>

    <!-- Its origin is the point that it pinches. -->
    <body name="hand" mocap="true">
      <geom name="hand/palm" type="ellipsoid" pos=".022 .088 .044" size=".042 .052 .017" euler=".1343 .0384 -.2766" class="skin"/>
      <geom name="hand/index1" fromto="-.012 .060 .047 -.014 .024 .042" size=".009" class="skin"/>
      <geom name="hand/index2" fromto="-.014 .024 .042 -.012 .004 .014" size=".008" class="skin"/>
      <geom name="hand/middle1" fromto=".007 .052 .049 .004 .014 .047" size=".009" class="skin"/>
      <geom name="hand/middle2" fromto=".004 .014 .047 .006 -.002 .018" size=".008" class="skin"/>
      <geom name="hand/ring1" fromto=".026 .052 .048 .023 .014 .048" size=".009" class="skin"/>
      <geom name="hand/ring2" fromto=".023 .014 .048 .023 -.004 .028" size=".008" class="skin"/>
      <geom name="hand/little1" fromto=".045 .060 .045 .042 .030 .046" size=".008" class="skin"/>
      <geom name="hand/little2" fromto=".042 .030 .046 .040 .012 .034" size=".007" class="skin"/>
      <geom name="hand/thumb1" fromto="-.002 .100 .038 -.020 .058 .020" size=".012" class="skin"/>
      <geom name="hand/thumb2" fromto="-.020 .058 .020 -.006 .020 .008" size=".009" class="skin"/>
      <geom name="hand/wrist" fromto=".034 .125 .049 .062 .185 .058" size=".023" class="skin"/>
      <geom name="hand/sleeve" type="cylinder" fromto=".056 .172 .056 .30 .60 .12" size=".032" class="skin"
            rgba=".26 .42 .40 1"/>
    </body>
  </worldbody>
</mujoco>
