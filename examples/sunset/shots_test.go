package main
import ("testing";"os";"image/png";"fmt";"github.com/jengine-go/jengine/internal/enginetest";"github.com/jengine-go/jengine/package/render";"github.com/jengine-go/jengine/package/input";"github.com/jengine-go/jengine/scaler")
func TestShots(t *testing.T){
 shot:=func(g *enginetest.Game,n string){f,_:=os.Create("/tmp/scshots/"+n+".png");png.Encode(f,render.From(g.Host).Screenshot());f.Close()}
 g:=enginetest.Start(t,options(false,"")...); g.Frames(200); shot(g,"a0")
 in:=input.From(g.Host); in.Tap(input.Enter); g.Frames(100); shot(g,"a1"); in.Press(input.Up); g.Frames(400)
 st:=scaler.From(g.Host).Status(g.Find("Road")); in.Press(input.Right)
 for i:=0;i<900&&st.Phase!=scaler.Crashed;i++{g.Frames(1)}
 g.Frames(18); shot(g,"a2"); g.Frames(80); shot(g,"a3")
 g=enginetest.Start(t,options(true,"RLLR")...); g.Frames(3)
 st=scaler.From(g.Host).Status(g.Find("Road"))
 for i,d:=range []float64{330,560,900,1230,1330,2330,2440,2530,2590,2635,2680,3110,3185,3260,3400,3480}{ for n:=0;st.Distance<d&&n<2000;n++{g.Step(3./60)}; shot(g,fmt.Sprintf("b%02d",i))}
 seen:=map[string]bool{}
 for _,r:=range []string{"LLLL","RRRR","LRLL","RRLL","RRLR"}{
  g=enginetest.Start(t,options(true,r)...); g.Frames(190); e:=g.Find("Road"); s:=scaler.From(g.Host); st=s.Status(e)
  for k:=range 5{ if !seen[st.Stage]{seen[st.Stage]=true; for range 125{g.Step(5./60)}; shot(g,"c"+fmt.Sprint(k)+st.Stage)}
   if k<4 { a:=1.0; if r[k]=='L'{a=-1}; g.Call("entity_remove",e,"cd_autopilot"); for range 40{in:=input.From(g.Host); b:=input.Right; if a<0{b=input.Left}; in.Press(b,input.Up); g.Frames(1); if st.Offset*a>0.01{in.Release(b);break}}; input.From(g.Host).Release(input.Left,input.Right); s.Next(e); g.Add(e,scaler.Autopilot{Route:r})}
  }
 }
}
